// Command flow takes every way into and through a function that the rewriting of jumps must keep.
package main

import (
	"fmt"
	"iter"
	"runtime"
)

func main() {
	fmt.Println(onNil((*label)(nil)))
	fmt.Println(deep(2000), nested(30), tangled(1), tangled(2), relayed(), pulled())
	for _, list := range [][]*int{{new(7)}, {nil}, {}} {
		fmt.Println(first(list), unwound(list))
	}
}

// deep outgrows its stack, and is resumed in the middle of a loop.
func deep(n int) (sum int) {
	for i := range 2 {
		if i == 1 && n > 0 {
			sum += deep(n - 1)
		}
		sum += i + n%3
	}
	return sum
}

// nested has loops with no call in them, inside one that collects garbage.
func nested(n int) (sum int) {
	held := make([]*int, n)
	for round := range 3 {
		runtime.GC()
	rows:
		for i := range n {
			for j := i; j < n; j++ {
				if j*i > 500 {
					break rows
				}
				if (i+j)%7 == round {
					continue rows
				}
				held[j] = &sum
				sum += i ^ j
			}
		}
	}
	return *held[1]
}

// tangled has a loop with two ways in.
func tangled(n int) int {
	if n%2 == 0 {
		goto tripled
	}
raised:
	n += 5
tripled:
	n *= 3
	if n < 10_000 {
		goto raised
	}
	return n
}

func relayed() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for i := range 100 {
			numbers <- i * i
		}
	}()
	for n := range numbers {
		sum += n
	}
	return sum
}

func pulled() (digits string) {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for i := 0; yield(i); i++ {
			runtime.Gosched()
		}
	})
	defer stop()
	for n, _ := next(); n < 5; n, _ = next() {
		digits += fmt.Sprint(n)
	}
	return digits
}

// first recovers from a nil pointer and a bad index, with a defer that the compiler writes inline.
func first(list []*int) (told string) {
	defer func() { told += fmt.Sprint(recover() != nil) }()
	return fmt.Sprint(*list[0])
}

// unwound is first with defers that the runtime keeps.
func unwound(list []*int) (told string) {
	for range 2 {
		defer func() { told += fmt.Sprint(recover() != nil) }()
	}
	return fmt.Sprint(*list[0])
}

type label struct{}

func (label) String() string { return "label" }

// onNil recovers from the call of a value's method on a nil pointer, whose message the runtime makes of its name.
//
//go:noinline
func onNil(named fmt.Stringer) (told string) {
	defer func() { told += fmt.Sprint(recover() != nil) }()
	return named.String()
}
