package sqlite

import (
	"context"
	"fmt"
	"time"

	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite/engine"
)

// All the statements on one database may take RunLimit together, and StatementShare more for each of them.
const (
	RunLimit       = 30 * time.Second
	StatementShare = 2 * time.Millisecond
)

// allowance is the time that a database's statements have used, less their shares.
type allowance struct {
	spent time.Duration
}

// IsOutOfTime implements [tap.Timed].
func (a *allowance) IsOutOfTime() bool { return a.spent >= RunLimit }

// spend runs a request, unless the time is used up. Loading the schema has a limit of its own.
func (a *allowance) spend(ctx context.Context, request tap.Request, exec func(context.Context) tap.Result) tap.Result {
	if a.IsOutOfTime() {
		message := fmt.Sprintf("The statements before it have used up the emulation's time limit for a whole run, "+
			"which is %v and %v for each statement.", RunLimit, StatementShare)
		return tap.Result{Status: tap.NotRun, Message: message}
	}
	start := engine.Uptime()
	result := exec(engine.Until(ctx, start+TimeLimit))
	if request.Purpose != tap.Schema {
		a.spent += engine.Uptime() - start - StatementShare
	}
	return result
}
