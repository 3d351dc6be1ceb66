package engine

import (
	"context"
	"time"
)

var started = time.Now()

// Uptime reads the steady clock alone. In a browser each reading of a clock is a call into JavaScript.
func Uptime() time.Duration { return time.Since(started) }

// freeLooks at a deadline skip the clock. A plain write of one row takes no more.
const freeLooks = 3

// deadline is a context that ends by looking at the clock. In a browser no timer fires while a query runs.
type deadline struct {
	context.Context
	end   time.Duration
	looks int
}

// Until returns a context whose Err is set once Uptime has passed the end.
func Until(ctx context.Context, end time.Duration) context.Context {
	return &deadline{Context: ctx, end: end}
}

func (d *deadline) Err() error {
	if d.looks++; d.looks > freeLooks && Uptime() > d.end {
		return context.DeadlineExceeded
	}
	return d.Context.Err()
}

// Limit sets the context whose end interrupts the work.
func (e *Engine) Limit(ctx context.Context) { e.conn.SetInterrupt(ctx) }
