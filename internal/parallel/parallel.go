// Package parallel spreads the work on one large file over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// worthACore is how many items make up for the cost of waking another thread.
const worthACore = 100

// Each calls work for every number below count. start runs once on each goroutine, and returns that goroutine's work.
// A small count stays on the caller's goroutine. A panic is raised again there.
func Each(count int, start func() (work func(item int))) {
	// Taking neighbours together keeps the counter, and the memory they share, from bouncing between cores.
	const stride = 8
	var next atomic.Int64
	drain := func() {
		work := start()
		for from := int(next.Add(stride)) - stride; from < count; from = int(next.Add(stride)) - stride {
			for item := from; item < min(from+stride, count); item++ {
				work(item)
			}
		}
	}
	var helpers sync.WaitGroup
	var failure atomic.Pointer[any]
	for range min(count/worthACore, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(&cause)
				}
			}()
			drain()
		})
	}
	drain()
	helpers.Wait()
	if failure.Load() != nil {
		panic(*failure.Load())
	}
}
