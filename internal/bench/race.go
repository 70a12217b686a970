package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// A trial does one piece of work. It returns how long that took, or an error if the work was not really done.
type trial func() (time.Duration, error)

// A result is a figure, in milliseconds or megabytes, or the reason why there is none.
type result struct {
	value float64
	unit  string
	err   error
}

func (r result) String() string {
	switch {
	case r.err != nil:
		return "failed"
	case r.value < 1:
		return fmt.Sprintf("%.2f %s", r.value, r.unit)
	case r.value < 100:
		return fmt.Sprintf("%.1f %s", r.value, r.unit)
	}
	return fmt.Sprintf("%.0f %s", r.value, r.unit)
}

// A schedule is how many rounds to discard, and how many to count.
type schedule struct{ warmUp, rounds int }

// race runs the trials in turn, so that a change in the machine's load hits all alike, and returns their medians.
// A trial that fails once has no figure.
func race(s schedule, trials ...trial) []result {
	results := make([]result, len(trials))
	times := make([][]time.Duration, len(trials))
	for round := range s.warmUp + s.rounds {
		// In a fixed order, one program would always inherit the caches that Node leaves cold.
		for _, i := range rand.Perm(len(trials)) {
			if results[i].err != nil {
				continue
			}
			var took time.Duration
			took, results[i].err = trials[i]()
			if round >= s.warmUp {
				times[i] = append(times[i], took)
			}
		}
	}
	for i := range results {
		if results[i].err == nil {
			slices.Sort(times[i])
			results[i] = result{value: times[i][s.rounds/2].Seconds() * 1000, unit: "ms"}
		}
	}
	return results
}
