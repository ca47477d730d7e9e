package dist_test

import (
	"context"
	"fmt"
	"log"

	"github.com/conteur/conteur/rules/dist"
)

// The better of two d4.
func ExampleKeep() {
	budget := dist.NewBudget(context.Background(), 1e9)
	d4, err := dist.Uniform(budget, 1, 4)
	if err != nil {
		log.Fatal(err)
	}
	best, err := dist.Keep(budget, d4, 2, 1, 0, nil)
	if err != nil {
		log.Fatal(err)
	}
	for value, weight := range best.All() {
		fmt.Printf("%d: %v/%v\n", value, weight, best.Total())
	}
	// Output:
	// 1: 1/16
	// 2: 3/16
	// 3: 5/16
	// 4: 7/16
}

func ExampleBudget() {
	budget := dist.NewBudget(context.Background(), 1e9)
	d6, err := dist.Uniform(budget, 1, 6)
	if err != nil {
		log.Fatal(err)
	}
	_, err = dist.Sum(budget, d6, 1_000_000)
	fmt.Println(err)
	// Output: exact odds would take too much work
}
