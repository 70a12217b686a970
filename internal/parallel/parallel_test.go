package parallel

import (
	"runtime"
	"slices"
	"testing"
)

func numbers(count int) (all []int) {
	for i := range count {
		all = append(all, i)
	}
	return all
}

func TestResultsComeInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	var got []int
	InOrder(numbers(2000), func(i int) int {
		for range i * 7919 % 13 {
			runtime.Gosched()
		}
		return i
	}, func(i int) { got = append(got, i) })
	if !slices.Equal(got, numbers(2000)) {
		t.Error("the results are out of order")
	}
}

func TestBatchesHoldEachItemOnce(t *testing.T) {
	for count, want := range map[int]int{0: 1, 199: 1, 1001: 11} {
		batches := Batches(numbers(count))
		if len(batches) != want || !slices.Equal(slices.Concat(batches...), numbers(count)) {
			t.Errorf("%d items give %d batches", count, len(batches))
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
	Each(numbers(1000), func(int) { panic("on purpose") })
}
