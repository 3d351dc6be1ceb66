package builtin

import (
	"time"

	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/value"
)

// The bits of a mode of counting weeks.
const (
	startsOnMonday = 1 << iota
	hasNoWeekZero
	flipsFirstWeek // week 1 is otherwise the first with four days from Monday, and the first whole one from Sunday
)

var _ = define(&Function{
	Names:     Names{"WEEK": mysql, "YEARWEEK": mysql},
	Signature: "(moment datetime [, mode integer]) integer",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(!typing.IsDated(c.Args[0].Type.Kind))
		return c.apply(c.function, c.WholeType(), c.Args[0], typing.Integer(c.wholeLiteral(1)))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		at, mode := c.local(v[0], c.Args[0].Type), v[1].Int
		decisive := decisiveDay(at, mode)
		week := (decisive.YearDay()-1)/7 + 1
		switch {
		case c.Name == "YEARWEEK":
			return value.Int(decisive.Year()*100 + week)
		case mode&hasNoWeekZero != 0 || decisive.Year() == at.Year():
			return value.Int(week)
		case decisive.Year() < at.Year():
			return value.Int(0)
		}
		return value.Int(53)
	},
})

// decisiveDay returns the day of a week whose year the whole week belongs to.
func decisiveDay(at time.Time, mode int64) time.Time {
	isFromMonday := mode&startsOnMonday != 0
	first := startOfWeek(time.Sunday, at)
	if isFromMonday {
		first = startOfWeek(time.Monday, at)
	}
	if needsFourDays := isFromMonday != (mode&flipsFirstWeek != 0); needsFourDays {
		return first.AddDate(0, 0, 3)
	}
	return first
}
