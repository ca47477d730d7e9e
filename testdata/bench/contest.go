package main

import "errors"

// dicelabRounding covers six decimals, summed over thousands of outcomes.
const dicelabRounding = 1e-4

// contest sets an odds or sim statement against a peer that answers the same question.
type contest struct {
	source   string
	flags    []string
	peer     command
	trials   int     // of both sides; 0 for odds, where ours must be exact
	rounding float64 // of the peer's output
	target   target
}

// hold times both sides, and checks that they agree.
func (b bench) hold(c contest) (figures, error) {
	conteur := b.conteur(append([]string{c.source}, c.flags...)...)
	conteur.oneCore = c.peer.oneCore
	results, err := b.race(conteur, c.peer)
	if err != nil {
		return figures{}, err
	}
	ours, err := b.ask(c.source)
	if err != nil {
		return figures{}, err
	}
	if ours.trials != c.trials || c.trials == 0 && !ours.exact {
		return figures{}, errors.New("our answer is not exact, or not from the trials asked for")
	}
	theirs, err := readColumns(results[1].output, c.trials, c.rounding)
	if err != nil {
		return figures{}, err
	}
	return c.target.judge(results[0].time, results[1].time, c.peer.name), agree(ours, theirs)
}
