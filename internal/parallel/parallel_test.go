package parallel

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachItemIsWorkedOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for count, wantWorkers := range map[int]int32{0: 1, 13: 1, 1001: 4} {
		var workers atomic.Int32
		visits := make([]int, count)
		Each(count, func() func(int) {
			workers.Add(1)
			return func(item int) { visits[item]++ }
		})
		if workers.Load() != wantWorkers || slices.ContainsFunc(visits, func(n int) bool { return n != 1 }) {
			t.Errorf("%d items: %d workers, visits %v", count, workers.Load(), visits)
		}
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	defer func() {
		if cause := recover(); cause != "on purpose" {
			t.Errorf("recovered %v", cause)
		}
	}()
	Each(1000, func() func(int) { return func(int) { panic("on purpose") } })
}
