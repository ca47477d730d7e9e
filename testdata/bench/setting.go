package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// setting describes the hardware, and the versions of all that is measured.
func (b bench) setting() (string, error) {
	versions := []string{runtime.Version()}
	for _, program := range []string{b.path("conteur"), "dicelab", "node"} {
		name := filepath.Base(program)
		s, err := b.run(command{name: name, args: []string{program, "--version"}})
		if err != nil {
			return "", err
		}
		versions = append(versions, name+" "+regexp.MustCompile(`\d\S*`).FindString(s.output))
	}
	for _, name := range []string{"@dice-roller/rpg-dice-roller", "@yipe/dice"} {
		data, err := os.ReadFile(filepath.Join(b.peers, "node_modules", name, "package.json"))
		if err != nil {
			return "", err
		}
		var manifest struct{ Version string }
		if err := json.Unmarshal(data, &manifest); err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		versions = append(versions, name+" "+manifest.Version)
	}
	return fmt.Sprintf("- Hardware: %s, %d cores, %s/%s.\n- Versions: %s.",
		processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, strings.Join(versions, ", ")), nil
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // not every system names its processor
	if match := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return "an unnamed processor"
}
