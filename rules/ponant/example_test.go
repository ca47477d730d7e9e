package ponant_test

import (
	"fmt"
	"log"

	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/ponant"
)

func ExampleTest_Roll() {
	test := ponant.Test{Rank: 5, Carac: 3, Level: ponant.Expert, Style: ponant.Combo, Difficulty: 6, Judged: true}
	result, err := test.Roll(dice.Supply(7, 0, 7, 2, 7))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("white", result.White())
	fmt.Printf("offered %+v\n", result.Readings())
	fmt.Println("taken", result.Reading, result.Success())
	// Output:
	// white [7 10 7 2 7]
	// offered [{Value:10 Margin:4 Actions:1} {Value:7 Margin:1 Actions:3}]
	// taken {7 1 3} true
}

func ExampleTest_Validate() {
	fmt.Println(ponant.Test{Rank: 5, Level: ponant.Specialist, Style: ponant.Combo}.Validate())
	// Output: Combo needs the level expert (2), and this character's level is 1
}
