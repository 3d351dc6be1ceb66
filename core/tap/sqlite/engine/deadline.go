package engine

import (
	"context"
	"time"
)

// deadline is a context that ends by looking at the clock. In a browser no timer fires while a query runs.
type deadline struct {
	context.Context
	end time.Time
}

// Deadline returns a context whose Err is set once the time has passed.
func Deadline(ctx context.Context, limit time.Duration) context.Context {
	return Until(ctx, time.Now().Add(limit))
}

// Until is Deadline for an instant.
func Until(ctx context.Context, end time.Time) context.Context { return &deadline{ctx, end} }

func (d *deadline) Err() error {
	if time.Until(d.end) < 0 { // which reads one clock, where Now reads two
		return context.DeadlineExceeded
	}
	return d.Context.Err()
}

// Limit sets the context whose end interrupts the work.
func (e *Engine) Limit(ctx context.Context) { e.conn.SetInterrupt(ctx) }
