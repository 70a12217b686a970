// Package parallel spreads work over the cores: many files, or the tools of one large file.
package parallel

import (
	"runtime"
	"slices"
	"sync/atomic"
)

// batchSize is how many small items make up for the cost of waking another thread.
const batchSize = 100

// Batches splits items that each take little work into inputs for InOrder. There is always at least one.
func Batches[Item any](items []Item) [][]Item {
	if len(items) < 2*batchSize {
		return [][]Item{items}
	}
	return slices.Collect(slices.Chunk(items, batchSize))
}

// InOrder works on the inputs in parallel, and hands the results to use one by one, in the order of the inputs.
// The workers stay only a little ahead of use, so memory does not grow with the number of inputs.
// A panic in work is raised again on the caller's goroutine.
func InOrder[In, Out any](inputs []In, work func(In) Out, use func(Out)) {
	workers := min(runtime.GOMAXPROCS(0), len(inputs))
	if workers <= 1 {
		for _, in := range inputs {
			use(work(in))
		}
		return
	}
	// Input i delivers to slot i modulo the number of slots. A worker needs a permit, and there is one for each slot.
	slots := make([]chan result[Out], 4*workers)
	permits := make(chan struct{}, len(slots))
	defer close(permits)
	for i := range slots {
		slots[i] = make(chan result[Out], 1)
		permits <- struct{}{}
	}
	var next atomic.Int64
	for range workers {
		go func() {
			for range permits {
				i := int(next.Add(1)) - 1
				if i >= len(inputs) {
					return
				}
				slots[i%len(slots)] <- attempt(work, inputs[i])
			}
		}()
	}
	for i := range inputs {
		done := <-slots[i%len(slots)]
		if done.panicked != nil {
			panic(done.panicked)
		}
		use(done.value)
		permits <- struct{}{}
	}
}

type result[Out any] struct {
	value    Out
	panicked any
}

func attempt[In, Out any](work func(In) Out, in In) (done result[Out]) {
	defer func() { done.panicked = recover() }()
	return result[Out]{value: work(in)}
}

// Each is InOrder for work that has no result.
func Each[In any](inputs []In, work func(In)) {
	InOrder(inputs, func(in In) struct{} {
		work(in)
		return struct{}{}
	}, func(struct{}) {})
}
