package engine

import (
	"errors"
	"strconv"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Routine is Go code that lowered SQL calls by its number: Compute through compute(n, ...) or, if it must not be
// cached, fresh(n, ...), and Fold through the aggregate and window function fold(n, ...).
type Routine struct {
	Compute func(args []value.Value) value.Value
	Fold    func(rows [][]value.Value) value.Value
}

// Collate returns the clause that makes SQLite compare values of a type as the target does.
func Collate(t *types.Type, collation dialect.Collation) string {
	switch t.Kind {
	case types.Unknown, types.Boolean, types.Integer, types.Float:
		return ""
	case types.Array, types.JSON:
		return " COLLATE target" + strconv.Itoa(int(collation))
	case types.Text, types.Any, types.Enum:
		if collation == 0 && t.Kind != types.Any {
			return " COLLATE binary"
		}
		return " COLLATE target" + strconv.Itoa(int(collation))
	}
	return " COLLATE target0"
}

func (e *Engine) register() error {
	errs := []error{
		e.conn.CreateFunction("compute", -1, sqlite3.DETERMINISTIC, e.compute),
		e.conn.CreateFunction("fresh", -1, 0, e.compute),
		e.conn.CreateWindowFunction("fold", -1, 0, func() sqlite3.AggregateFunction { return &folding{engine: e} }),
		sqlite3.CreateModule(e.conn, "items", nil, e.connectItems), //nolint:staticcheck // its successor needs Go 1.27
		e.conn.CollationNeeded(e.registerCollation),
	}
	return errors.Join(errs...)
}

// registerCollation makes a collation that Collate has named, when SQLite first meets it.
func (e *Engine) registerCollation(conn *sqlite3.Conn, name string) {
	flags, _ := strconv.Atoi(strings.TrimPrefix(name, "target")) // Collate wrote it
	// If this fails, so does the statement that needs it.
	_ = conn.CreateCollation(name, func(a, b []byte) (order int) {
		// check raises a fault when the query ends.
		_ = e.guard(func() { order = value.CompareEncoded(a, b, dialect.Collation(flags)) })
		return order
	})
}

var errRaised = errors.New("a routine raised a fault")

// guard keeps a fault from unwinding through SQLite.
func (e *Engine) guard(work func()) error {
	if e.raised == nil {
		e.raised = fault.Contain(work)
	}
	if e.raised != nil {
		return errRaised
	}
	return nil
}

func (e *Engine) answer(ctx sqlite3.Context, work func() value.Value) {
	err := e.guard(func() {
		switch v := work(); {
		case v.IsNull():
			ctx.ResultNull()
		case v.Kind == types.Integer:
			ctx.ResultInt64(v.Int)
		case v.IsEngineFloat():
			ctx.ResultFloat(v.EngineFloat())
		default:
			e.buffer = v.Encode(e.buffer[:0])
			ctx.ResultRawText(e.buffer)
		}
	})
	if err != nil {
		ctx.ResultError(err)
	}
}

func readAll(args []sqlite3.Value) []value.Value {
	values := make([]value.Value, len(args))
	for i, arg := range args {
		values[i] = read(arg)
	}
	return values
}

func (e *Engine) compute(ctx sqlite3.Context, args ...sqlite3.Value) {
	e.answer(ctx, func() value.Value { return e.routines[args[0].Int()].Compute(readAll(args[1:])) })
}

// folding is one group or window frame. One without rows gives NULL, since it never learns its routine.
type folding struct {
	engine  *Engine
	routine int
	rows    [][]value.Value
}

func (f *folding) Step(ctx sqlite3.Context, args ...sqlite3.Value) {
	f.routine = args[0].Int()
	if err := f.engine.guard(func() { f.rows = f.engine.hold(f.rows, readAll(args[1:])) }); err != nil {
		ctx.ResultError(err)
	}
}

func (f *folding) Inverse(sqlite3.Context, ...sqlite3.Value) { f.rows = f.rows[1:] }

func (f *folding) Value(ctx sqlite3.Context) {
	f.engine.answer(ctx, func() value.Value {
		if f.engine.CheckTime(); len(f.rows) == 0 {
			return value.Null
		}
		return f.engine.routines[f.routine].Fold(f.rows)
	})
}

// Close gives back what the rows counted against the limit.
func (f *folding) Close() error {
	for _, row := range f.rows {
		for _, v := range row {
			f.engine.held -= v.Size(bytesEachValue)
		}
	}
	return nil
}
