package eval

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/conteur/conteur/lang/internal/compile"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/dice"
)

// Question is a function to be studied, with all that it reads.
type Question struct {
	Program *compile.Program
	Fn      *compile.Function
	Args    []value.Value
	World   World
	Limits  Limits
}

// Machine returns a silent machine for q, with its own copy of the globals.
func (q *Question) Machine(ctx context.Context) *Machine {
	m, world := new(Machine), q.World
	world.Globals = slices.Clone(world.Globals)
	world.Globals[compile.SupplySlot], world.Globals[compile.DuelSlot] = value.Value{}, value.Value{}
	m.Load(ctx, q.Program, q.Limits, world)
	return m
}

// Varying returns the slots of the globals that q's function may change.
func (q *Question) Varying() []int {
	var slots []int
	for slot, global := range q.Program.Globals {
		if global.Varies || global.Written && slot <= compile.DuelSlot {
			slots = append(slots, slot)
		}
	}
	return slots
}

// Sampler says where the dice of a simulation come from.
type Sampler struct {
	Seed   *dice.Seeded
	Family uint64 // tells this simulation's streams from all others
	// Progress, if set, is called at the start, now and then, and at the end, from
	// the caller's goroutine.
	Progress func(done, total int64)
}

// Simulate runs q many times, on every core. The trials are cut into batches by
// their number alone, and each batch has its own stream of dice, so the result
// does not depend on the cores. When ctx ends it returns the trials done so far,
// with the error.
func (s Sampler) Simulate(ctx context.Context, q *Question, trials int64) (*Tally, error) {
	run := simulation{Sampler: s, question: q, trials: trials, batch: min(max(trials/256, 1), 8192)}
	run.firstFailed.Store(trials)
	if s.Progress != nil {
		s.Progress(0, trials)
	}
	workers := make([]worker, min(int64(runtime.GOMAXPROCS(0)), trials))
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() { workers[i] = run.work(ctx) })
	}
	run.wait(&group)

	total, failure, failedAt := newTally(q.Limits), error(nil), trials
	for _, w := range workers {
		if w.err != nil && w.failedAt < failedAt {
			failure, failedAt = w.err, w.failedAt
		}
		if err := total.merge(w.tally); err != nil && failure == nil {
			failure = err
		}
	}
	if ctx.Err() != nil && total.Trials < trials && (failure == nil || errors.Is(failure, ctx.Err())) {
		failure = ctx.Err()
	}
	return total, failure
}

type simulation struct {
	Sampler
	question      *Question
	trials, batch int64
	turn          sync.Mutex
	next, done    atomic.Int64
	firstFailed   atomic.Int64 // the first trial of the earliest batch that failed
}

type worker struct {
	tally    *Tally
	err      error
	failedAt int64
}

func (s *simulation) wait(group *sync.WaitGroup) {
	if s.Progress == nil {
		group.Wait()
		return
	}
	finished := make(chan struct{})
	go func() {
		group.Wait()
		close(finished)
	}()
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-finished:
			s.Progress(s.trials, s.trials)
			return
		case <-ticker.C:
			s.Progress(min(s.done.Load(), s.trials-1), s.trials)
		}
	}
}

func (s *simulation) work(ctx context.Context) worker {
	q := s.question
	m, stream, varying := q.Machine(ctx), new(dice.Seeded), q.Varying()
	m.Source, m.arena, m.turn = stream, new(value.Arena), &s.turn
	start := slices.Clone(m.Globals)
	w := worker{tally: newTally(q.Limits)}
	for {
		first := s.next.Add(s.batch) - s.batch
		if first >= s.firstFailed.Load() {
			return w
		}
		stream.Fork(s.Seed, s.Family, uint64(first))
		count := min(s.batch, s.trials-first)
		for i, work := int64(0), int64(tank); i < count && w.err == nil; i++ {
			if work >= tank {
				if work = 0; ctx.Err() != nil || first > s.firstFailed.Load() {
					return w
				}
			}
			for _, slot := range varying {
				m.Globals[slot] = start[slot]
			}
			m.arena.Reset()
			m.Refuel()
			var v value.Value
			if v, w.err = m.Run(q.Fn, q.Args); w.err == nil {
				w.err = w.tally.add(v)
			}
			if work += m.Spent() + 1; m.heavy {
				m.lighten()
			}
		}
		if s.done.Add(count); w.err != nil {
			w.failedAt = first
			for old := s.firstFailed.Load(); first < old && !s.firstFailed.CompareAndSwap(old, first); {
				old = s.firstFailed.Load()
			}
			return w
		}
	}
}
