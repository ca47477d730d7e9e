package main

import (
	"slices"
	"time"
)

const (
	// A race lasts raceTime, which gives quick commands over a hundred rounds.
	raceTime = time.Second
	// The median of three already discards a cold first run.
	minRounds = 3
)

// race runs commands in turn, so that a change in the machine's load reaches
// them all. For each it returns the median time, the highest peak and the last
// output.
func (b bench) race(commands ...command) ([]sample, error) {
	results, times := make([]sample, len(commands)), make([][]time.Duration, len(commands))
	start := time.Now()
	// An odd number of rounds has a true median.
	for round := 0; round < minRounds || round%2 == 0 || time.Since(start) < raceTime; round++ {
		for turn := range commands {
			i := (round + turn) % len(commands) // nobody always goes first
			s, err := b.run(commands[i])
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], s.time)
			results[i] = sample{peak: max(results[i].peak, s.peak), output: s.output}
		}
	}
	for i, t := range times {
		slices.Sort(t)
		results[i].time = t[len(t)/2]
	}
	return results, nil
}
