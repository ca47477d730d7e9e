//go:build linux

// Command peak runs a command, then writes its peak resident size, in KiB, to
// standard error.
//
// Linux starts a child's peak at that of its parent. The harness holds whole
// outputs in memory, so it needs this small parent in between.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: peak COMMAND [ARGUMENT...]")
	}
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	fmt.Fprintf(os.Stderr, "\n%d\n", cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
