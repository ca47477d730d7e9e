// Command loops holds the hand-written simulations that sim is measured against.
// It prints each value with its frequency, and the rate of success to standard error.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"
)

// tally counts what sim counts: each value, and the successes.
type tally struct {
	values    [32]int64
	successes int64
}

var loops = map[string]func(t *tally, trials int) error{
	"4d6kh3": bestThreeOfFour,
	"jdr2d6": jdr2d6Tests,
	"ponant": ponantTests,
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 || loops[os.Args[1]] == nil {
		log.Fatal("usage: loops 4d6kh3|jdr2d6|ponant TRIALS")
	}
	trials, err := strconv.Atoi(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	var t tally
	if err := loops[os.Args[1]](&t, trials); err != nil {
		log.Fatal(err)
	}
	for value, count := range t.values {
		if count > 0 {
			fmt.Println(value, float64(count)/float64(trials))
		}
	}
	fmt.Fprintln(os.Stderr, "success", float64(t.successes)/float64(trials))
}
