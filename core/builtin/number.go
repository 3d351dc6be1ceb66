package builtin

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"ABS": all},
	Signature: "(x number) number",
	Complete:  bigquery,
	Bind: func(c *Call) *plan.Expr {
		if t := c.Args[0].Type; c.Follows(tsql) && t.Kind == types.Integer && t.Bits < 32 {
			return c.giving(value.IntType)
		}
		return c.giving(c.signedType(c.Args[0].Type))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if !v[0].IsFinite() {
			return c.NonFinite(math.Abs(v[0].Float), v[0].Kind)
		}
		if v[0].Kind == types.Float {
			return value.Float(math.Abs(v[0].Float))
		}
		if sign(v[0]) < 0 {
			return c.Compute('*', v[0], value.Int(-1), c.Type)
		}
		return v[0]
	},
})

func sign(v value.Value) int {
	if math.IsNaN(v.Float) {
		return 0
	}
	if v.Kind == types.Decimal && v.IsFinite() {
		return v.Decimal().Sign()
	}
	return cmp.Compare(v.Real(), 0)
}

var _ = define(&Function{
	Names:     Names{"SIGN": all},
	Signature: "(x number) number",
	Complete:  bigquery,
	Bind: func(c *Call) *plan.Expr {
		switch t := c.Args[0].Type; {
		case c.Follows(postgres|bigquery) && t.Kind == types.Decimal:
			return c.giving(value.DecimalType)
		case c.Follows(postgres | spark), c.Follows(bigquery) && t.Kind == types.Float:
			return c.giving(value.FloatType)
		case c.Follows(tsql) && t.Kind != types.Integer:
			return c.giving(t)
		}
		return c.giving(value.IntType)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if math.IsNaN(v[0].Float) && (v[0].Kind == types.Decimal || !c.Follows(postgres)) {
			return c.As(v[0], c.Args[0].Type, c.Type)
		}
		return c.As(value.Int(sign(v[0])), value.IntType, c.Type)
	},
})

var _ = define(&Function{
	Names:     Names{"MOD": all &^ tsql},
	Signature: "(x any, y any) number",
	Complete:  bigquery,
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(oracle) {
			return c.unlessZero("%", c.AsNumber(c.Args[0]))
		}
		return c.arithmetic("%", c.Args[0], c.Args[1])
	},
})

var _ = define(&Function{
	Names:     Names{"SAFE_DIVIDE": bigquery, "TRY_DIVIDE": spark},
	Signature: "(x any, y any) number",
	Bind: func(c *Call) *plan.Expr {
		c.vetTriedOperands()
		return c.unlessZero("/", plan.Null)
	},
})

var _ = define(&Function{
	Names:     Names{"DIV0": snowflake},
	Signature: "(x any, y any) number",
	Bind:      func(c *Call) *plan.Expr { return c.unlessZero("/", typing.Integer(0)) },
})

// PostgreSQL's types can be called as functions.
var _ = define(&Function{
	Names: Names{
		"FLOAT8": postgres, "FLOAT4": postgres, "INT2": postgres, "INT4": postgres, "INT8": postgres,
	},
	Signature: "(value any) number",
	Bind: func(c *Call) *plan.Expr {
		t := types.Type{Kind: types.Integer, Name: c.Name, Bits: int(c.Name[len(c.Name)-1]-'0') * 8}
		if c.Name[0] == 'F' {
			t.Kind = types.Float
		}
		return c.Cast(c.Args[0], &t)
	},
})

// wholeLiteral returns an argument that must be a small whole number as it is written, or 0 if it is left out.
func (c *Call) wholeLiteral(position int) int {
	if !c.has(position) {
		return 0
	}
	v := c.Literal(c.Args[position], "an argument of "+c.Name)
	if v.Kind != types.Integer || v.Int < -1000 || v.Int > 1000 {
		panic(c.notEmulated())
	}
	return int(v.Int)
}

var _ = define(&Function{
	Names:     Names{"TO_BOOLEAN": snowflake},
	Signature: "(value any) boolean",
	Bind:      func(c *Call) *plan.Expr { return c.Cast(c.Args[0], value.BooleanType) },
})

var _ = define(&Function{
	Names:      Names{"RANDOM": postgres | redshift, "RAND": mysql | bigquery | spark | db2},
	Signature:  "() float",
	Volatility: plan.Volatile,
	Eval:       random,
})

// SQL Server draws one number for all rows.
var _ = define(&Function{Names: Names{"RAND": tsql}, Signature: "() float", Volatility: plan.Stable, Eval: random})

func random(c *Context, _ []value.Value) value.Value {
	return value.Float(float64(c.Random()>>11) / (1 << 53))
}

var _ = define(&Function{
	Names: Names{
		"GEN_RANDOM_UUID": postgres, "UUIDV4": postgres, "UUIDV7": postgres,
		"UUID_GENERATE_V1": postgres, "UUID_GENERATE_V1MC": postgres, "UUID_GENERATE_V4": postgres,
		"NEWID": tsql, "NEWSEQUENTIALID": tsql,
	},
	Signature:  "() uuid",
	Volatility: plan.Volatile,
	Eval:       randomUUID,
})

var _ = define(&Function{
	Names:      Names{"UUID": mysql | spark, "UUID_STRING": snowflake, "GENERATE_UUID": bigquery},
	Signature:  "() text",
	Volatility: plan.Volatile,
	Eval:       randomUUID,
})

func randomUUID(c *Context, _ []value.Value) value.Value {
	a, b := c.Random(), c.Random()
	written := fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", a>>32, a>>16&0xffff, a&0xfff, b>>52, b&(1<<48-1))
	return c.As(value.Text(written), value.TextType, c.Type)
}

var nextValue = define(&Function{
	Names:      Names{"NEXTVAL": postgres},
	Signature:  "(sequence text) bigint",
	Volatility: plan.Volatile,
	Eval:       func(c *Context, v []value.Value) value.Value { return value.Int(c.NextValue(v[0].Text)) },
})

// NextValue builds the drawing of a number from a sequence.
func NextValue(b *typing.Builder, sequence string) *plan.Expr {
	return (&Call{Builder: b, Name: "NEXTVAL"}).apply(nextValue, value.BigintType, typing.Text(sequence))
}

var _ = define(&Function{
	Names:      Names{"SYS_GUID": oracle},
	Signature:  "() bytes",
	Volatility: plan.Volatile,
	Eval: func(c *Context, _ []value.Value) value.Value {
		return value.Bytes(string(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, c.Random()), c.Random())))
	},
})
