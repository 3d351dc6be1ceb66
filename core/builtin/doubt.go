package builtin

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
)

// doubt is a form of some functions that is left unchecked on some databases, although it fits their signatures.
type doubt struct {
	on    dialect.Family
	names string // as [dialect.Listed] reads them
	holds func(c *Call) bool
}

const everyName = "*"

func (c *Call) vet(doubts []doubt) {
	for _, d := range doubts {
		c.giveUpIf(c.Follows(d.on) && dialect.Listed(d.names, c.Name) && d.holds(c))
	}
}

// given returns an argument as it was written, or NULL if the call has none there.
func (c *Call) given(position int) *plan.Expr {
	if !c.has(position) {
		return plan.Null
	}
	return c.Given[position]
}

func isText(e *plan.Expr) bool { return e.Type.Kind == types.Text }

func isNoText(e *plan.Expr) bool { return !isText(e) && e.Type.Kind != types.Unknown }

func isTemporal(e *plan.Expr) bool { return e.Type.Kind.IsTemporal() }
