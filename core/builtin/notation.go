package builtin

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/value"
)

// readNotation has a call's pattern or path read where the target reads it although another argument is NULL.
func (c *Call) readNotation() {
	switch {
	case c.Follows(mysql) && dialect.Listed("REGEXP* RLIKE", c.Name):
		pattern := c.AsText(c.Args[1])
		read := c.readAhead(readPattern, pattern, c.named("flags", typing.Text("")))
		if pattern.Volatility > plan.Stable {
			c.Args[1] = read.Collated(pattern.Collation)
		}
	case c.Follows(postgres) && dialect.Listed("@? JSONB_PATH_*", c.Name):
		c.readAhead(readPath, c.Args[1])
	case c.Follows(dialect.MySQL) && c.Name == "JSON_VALUE" && c.has(1) && typing.IsLiteral(c.Args[1]):
		c.ahead().path(c.literal(1))
	}
}

// readAhead builds a call that is its first argument, once that has been read. A constant is read before any row.
func (c *Call) readAhead(reader *Function, args ...*plan.Expr) *plan.Expr {
	read := c.New(plan.Call{Function: reader, Name: c.Name}, args[0].Type, args...)
	c.Prepared(read)
	return read
}

var readPattern = &Function{TakesNull: true, Eval: func(c *Context, v []value.Value) value.Value {
	c.matchOptions(v[1].Text)
	if !v[0].IsNull() {
		c.matcher(v[0].Text, v[1].Text)
	}
	return v[0]
}}

var readPath = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	c.path(v[0].Text)
	return v[0]
}}

var readCondition = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	c.pathCondition(v[0].Text)
	return v[0]
}}
