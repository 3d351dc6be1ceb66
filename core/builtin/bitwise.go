package builtin

import (
	"cmp"
	"math/bits"

	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// bitOperations maps the names of operators and functions to the operator that they are.
var bitOperations = map[string]string{
	"BITAND": "&", "BITOR": "|", "BITXOR": "^", "#": "^", "BITSHIFTLEFT": "<<", "BITSHIFTRIGHT": ">>",
	"SHIFTLEFT": "<<", "SHIFTRIGHT": ">>", "BIT_AND": "&", "BIT_OR": "|", "BIT_XOR": "^",
	"BITAND_AGG": "&", "BITOR_AGG": "|", "BITXOR_AGG": "^",
}

const takeBitOperators = postgres | redshift | mysql | tsql | bigquery | spark

var _ = define(&Function{
	Names: Names{
		"&": takeBitOperators, "|": takeBitOperators, "<<": takeBitOperators, ">>": takeBitOperators,
		"^": takeBitOperators &^ (postgres | redshift), "#": postgres | redshift,
	},
	Kind:      Operator,
	Signature: "(x any, y any) integer",
	Bind:      bindBitwise,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.combineBits(v[0], v[1]) },
})

var _ = define(&Function{
	Names: Names{
		"BITAND": oracle | snowflake | db2, "BITOR": snowflake | db2, "BITXOR": snowflake | db2,
		"BITSHIFTLEFT": snowflake, "BITSHIFTRIGHT": snowflake, "SHIFTLEFT": spark, "SHIFTRIGHT": spark,
	},
	Signature: "(x integer, y integer) integer",
	Bind:      bindBitwise,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.combineBits(v[0], v[1]) },
})

func bindBitwise(c *Call) *plan.Expr {
	for _, arg := range c.Given {
		c.giveUpIf(arg.Type.Kind != types.Integer && (arg.Type.Kind != types.Decimal || arg.Type.Scale > 0 || c.IsOperator))
	}
	switch operator := cmp.Or(bitOperations[c.Name], c.Name); {
	case c.Follows(mysql | oracle | snowflake):
		return c.giving(c.bitsType())
	case len(operator) == 2:
		if c.Follows(postgres) && c.Given[1].Type.Bits == 64 {
			c.refuseOperands(operator, c.Given[0], c.Given[1])
		}
		return c.giving(c.Given[0].Type)
	}
	return c.giving(c.CommonType(c.Given...))
}

var unsignedBigint = &types.Type{Kind: types.Integer, Name: "BIGINT UNSIGNED", Bits: 64, Unsigned: true}

// bitsType is that of a whole number that is made of bits.
func (c *Call) bitsType() *types.Type {
	if c.Follows(mysql) {
		return unsignedBigint
	}
	return value.BigintType
}

func (c *Context) combineBits(x, y value.Value) value.Value {
	c.giveUpIf(c.Follows(mysql) && min(x.Int, y.Int) < 0) // they would be unsigned
	switch cmp.Or(bitOperations[c.Name], c.Name) {
	case "&":
		return value.Int(x.Int & y.Int)
	case "|":
		return value.Int(x.Int | y.Int)
	case "^":
		return value.Int(x.Int ^ y.Int)
	case ">>":
		c.giveUpIf(x.Int < 0 || y.Int < 0 || y.Int >= int64(c.Type.Bits))
		return value.Int(x.Int >> y.Int)
	}
	c.giveUpIf(x.Int < 0 || y.Int < 0 || y.Int >= int64(c.Type.Bits-bits.Len64(uint64(x.Int))))
	return value.Int(x.Int << y.Int)
}

var _ = define(&Function{
	Names: Names{
		"BIT_AND": postgres | redshift | bigquery | spark, "BIT_OR": postgres | redshift | mysql | bigquery | spark,
		"BIT_XOR": postgres | mysql | bigquery | spark, "BITAND_AGG": snowflake, "BITOR_AGG": snowflake, "BITXOR_AGG": snowflake,
	},
	Kind:      Aggregate,
	Signature: "(value bigint) bigint",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Given[0].Type.Kind != types.Integer && !c.Follows(snowflake))
		if c.Follows(mysql) {
			return c.Coalesce(c.plain(), typing.Integer(0))
		}
		return c.plain()
	},
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		total := rows[0][0]
		c.giveUpIf(c.Follows(mysql) && total.Int < 0)
		for _, row := range rows[1:] {
			total = c.combineBits(total, row[0])
		}
		return total
	},
})

var _ = define(&Function{
	Names:     Names{"~": postgres | redshift | tsql | bigquery | spark},
	Kind:      Operator,
	Signature: "(x any) any",
	Bind: func(c *Call) *plan.Expr {
		t := c.Args[0].Type
		c.giveUpIf(t.Kind != types.Integer || t.Unsigned || t.Bits < 16)
		return c.plain()
	},
	Eval: invertBits,
})

var _ = define(&Function{Names: Names{"BITNOT": snowflake | db2}, Signature: "(x integer) bigint", Eval: invertBits})

func invertBits(_ *Context, v []value.Value) value.Value { return value.Int(^v[0].Int) }

var _ = define(&Function{
	Names:     Names{"BIT_COUNT": mysql | bigquery | spark | tsql},
	Signature: "(x any) integer",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Args[0].Type.Kind != types.Integer)
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(v[0].Int < 0 && c.Args[0].Type.Bits < 64)
		return value.Int(bits.OnesCount64(uint64(v[0].Int)))
	},
})

var _ = define(&Function{
	Names:     Names{"GETBIT": snowflake},
	Signature: "(x integer, position integer) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(v[1].Int < 0 || v[1].Int > 127)
		return value.Int(v[0].Int >> v[1].Int & 1)
	},
})

var _ = define(&Function{
	Names:     Names{"BIN_TO_NUM": oracle},
	Signature: "(bit integer, ...) bigint",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(len(v) > 62 || hasNull(v))
		var number int64
		for _, bit := range v {
			c.giveUpIf(bit.Int != 0 && bit.Int != 1)
			number = 2*number + bit.Int
		}
		return value.Int(number)
	},
})
