package builtin

import (
	"slices"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// gives is the Bind of an entry whose result has a type that a signature cannot name.
func gives(t *types.Type) func(*Call) *plan.Expr {
	return func(c *Call) *plan.Expr { return c.giving(t) }
}

// named returns the argument for a parameter of the signature, or another value if the call has left it out.
func (c *Call) named(name string, otherwise *plan.Expr) *plan.Expr {
	at := slices.IndexFunc(c.function.signature().parameters, func(p parameter) bool { return p.name == name })
	if at >= 0 && c.has(at) {
		return c.Args[at]
	}
	return otherwise
}

func (c *Call) giveUpIf(isUnknown bool) {
	if isUnknown {
		panic(c.notEmulated())
	}
}

func (c *Context) giveUpIf(isUnknown bool) {
	if isUnknown {
		panic(c.notEmulated())
	}
}

// rejectOn returns an error that some databases are known to raise. On the others, the call is not emulated.
func (c *Context) rejectOn(known dialect.Family, format string, args ...any) *fault.Fault {
	if c.Follows(known) {
		return fault.Reject(format, args...)
	}
	return c.notEmulated()
}

func truthOf(holds bool) *plan.Expr { return plan.Of(value.Bool(holds), value.BooleanType) }

func hasNull(values []value.Value) bool { return slices.ContainsFunc(values, value.Value.IsNull) }

func isPlainASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

func mapped[From, To any](list []From, change func(From) To) []To {
	changed := make([]To, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}

// calling builds a call of another function of the database.
func (c *Call) calling(name string, args ...*plan.Expr) *plan.Expr {
	return (&Call{Builder: c.Builder, Name: name, Args: args}).Resolve()
}

// sameAs is the Bind of an entry that is another function under a second name.
func sameAs(name string) func(*Call) *plan.Expr {
	return func(c *Call) *plan.Expr { return c.calling(name, c.Given...) }
}

func fits32Bits(n int64) bool { return n == int64(int32(n)) }
