package cli

import (
	"runtime"
	"sync/atomic"
)

// inOrder works on the inputs in parallel, and hands the results to use one by one, in the order of the inputs.
// The workers stay only a little ahead of use, so memory does not grow with the number of inputs.
func inOrder[In, Out any](inputs []In, work func(In) Out, use func(Out)) {
	workers := min(runtime.GOMAXPROCS(0), len(inputs))
	if workers <= 1 { // waking a second thread costs more than checking a small file
		for _, in := range inputs {
			use(work(in))
		}
		return
	}
	slots := make([]chan Out, 2*workers)
	for i := range slots {
		slots[i] = make(chan Out, 1)
	}
	ahead := make(chan struct{}, len(slots))
	var taken atomic.Int64
	for range workers {
		go func() {
			for {
				ahead <- struct{}{}
				i := int(taken.Add(1)) - 1
				if i >= len(inputs) {
					return
				}
				slots[i%len(slots)] <- work(inputs[i])
			}
		}()
	}
	for i := range inputs {
		use(<-slots[i%len(slots)])
		<-ahead
	}
}
