package builtin

import (
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// signature is a parsed Signature. Each parameter is a name and a type, after a comma or a keyword such as FROM.
// Those from the first bracket on may be left out, and "..." repeats the last.
type signature struct {
	parameters []parameter
	required   int
	repeats    bool
	result     string
	columns    []parameter // of the result "table(...)"
}

type parameter struct {
	keyword, name, typeName string
}

func (f *Function) signature() *signature {
	f.parse.Do(func() { f.parsed = parseSignature(f.Signature) })
	return &f.parsed
}

func parseSignature(written string) signature {
	list, result, _ := strings.Cut(strings.TrimPrefix(written, "("), ") ")
	required, _, _ := strings.Cut(list, "[")
	s := signature{
		parameters: parseParameters(list),
		required:   len(parseParameters(required)),
		repeats:    strings.Contains(list, "..."),
		result:     result,
	}
	if columns, isTable := strings.CutPrefix(result, "table("); isTable {
		s.result, s.columns = "table", parseParameters(columns)
	}
	return s
}

func parseParameters(list string) []parameter {
	var parameters []parameter
	var next parameter
	for _, word := range strings.FieldsFunc(list, func(char rune) bool { return strings.ContainsRune(" ,[].)", char) }) {
		switch {
		case word == strings.ToUpper(word):
			next.keyword = word
		case next.name == "":
			next.name = word
		default:
			next.typeName = word
			parameters, next = append(parameters, next), parameter{}
		}
	}
	return parameters
}

func (s *signature) takes(count int) bool {
	return count >= s.required && (count <= len(s.parameters) || s.repeats)
}

func (s *signature) parameter(position int) parameter {
	return s.parameters[min(position, len(s.parameters)-1)]
}

// fit is how well an argument suits a parameter, the best first.
type fit uint8

const (
	exact fit = iota
	converted
	doubtful // we do not know whether the target takes it
	refused
)

// parameterType is what a signature can ask of an argument.
type parameterType struct {
	holds func(types.Kind) bool
	// target gives the type that other arguments are converted to. If it is nil, none is.
	target func(*Call, *plan.Expr) *types.Type
}

func is(wanted types.Kind) func(types.Kind) bool {
	return func(kind types.Kind) bool { return kind == wanted }
}

func always(t *types.Type) func(*Call, *plan.Expr) *types.Type {
	return func(*Call, *plan.Expr) *types.Type { return t }
}

var parameterTypes = map[string]parameterType{
	"any":      {holds: func(types.Kind) bool { return true }},
	"text":     {holds: is(types.Text), target: always(value.TextType)},
	"integer":  {holds: is(types.Integer), target: always(value.BigintType)},
	"float":    {holds: is(types.Float), target: always(value.FloatType)},
	"boolean":  {holds: is(types.Boolean), target: always(value.BooleanType)},
	"number":   {holds: types.Kind.IsNumeric, target: (*Call).NumberType},
	"datetime": {holds: types.Kind.IsTemporal, target: (*Call).MomentType},
	"json":     {holds: is(types.JSON), target: always(value.TextType)}, // the text is then parsed
	"array":    {holds: is(types.Array)},
	"interval": {holds: is(types.Interval)},
	"unit":     {holds: is(types.Text)}, // a word or a literal that names a unit of time
}

// resultTypes are the results that say all about their type. "integer" is the database's usual one. Any other result
// has the type of the first argument, unless Bind says otherwise.
var resultTypes = map[string]*types.Type{
	"text":        value.TextType,
	"bigint":      value.BigintType,
	"numeric":     value.DecimalType,
	"float":       value.FloatType,
	"boolean":     value.BooleanType,
	"date":        value.DateType,
	"timestamp":   value.TimestampType,
	"timestamptz": value.InstantType,
	"interval":    value.IntervalType,
	"uuid":        value.UUIDType,
	"json":        value.JSONType,
}

func (c *Call) fit(p parameter, arg *plan.Expr) fit {
	wanted, kind := parameterTypes[p.typeName], arg.Type.Kind
	isWide := kind.IsNumeric() && (kind != types.Integer || arg.Type.Bits > c.Numbers.IntegerBits)
	switch {
	case p.typeName == "integer" && c.Typing <= dialect.LiteralsAdapt && isWide && !arg.Bound:
		return refused
	case c.Follows(postgres) && p.typeName == "json" && c.isOtherJSON(arg):
		return refused
	case wanted.holds(kind):
		return exact
	case kind == types.Time && p.typeName == "interval":
		return doubtful
	case c.Follows(postgres) && hasOwnType(arg) && (p.typeName == "json" || !typing.IsScalar(kind) && !c.IsOperator):
		return refused
	case wanted.target == nil && (kind <= types.Any || arg.Untyped || c.Typing > dialect.LiteralsAdapt):
		return doubtful
	case wanted.target == nil:
		return refused
	}
	switch c.Allows(arg, wanted.target(c, arg), value.Operand) {
	case dialect.Present:
		return converted
	case dialect.Absent:
		return refused
	}
	return doubtful
}

func (c *Call) isNarrowInteger(e *plan.Expr) bool {
	return e.Type.Kind == types.Integer && (e.Type.Bits <= c.Numbers.IntegerBits || e.Bound)
}

// hasOwnType reports an expression whose type is known, and does not adapt to its place.
func hasOwnType(e *plan.Expr) bool { return e.Type.Kind > types.Any && !e.Untyped && !e.Bound }

// hasMisfit reports an argument of another kind than its parameter. A text may stand for a document.
func (c *Call) hasMisfit() bool {
	for i, given := range c.Given {
		kind, wanted := given.Type.Kind, c.Args[i].Type.Kind
		if kind != wanted && kind != types.Unknown && (kind != types.Text || wanted != types.JSON) {
			return true
		}
	}
	return false
}

func (c *Call) convert(p parameter, arg *plan.Expr) *plan.Expr {
	switch p.typeName {
	case "number":
		return c.AsNumber(arg)
	case "datetime":
		return c.AsMoment(arg)
	case "boolean":
		return c.AsCondition(arg)
	case "json":
		return c.asJSON(arg)
	}
	if p.typeName == "integer" && c.Follows(spark) && dialect.Listed(takeNarrowCounts, c.Name) {
		return c.Coerce(c.Coerce(arg, value.IntType), value.BigintType)
	}
	if target := parameterTypes[p.typeName].target; target != nil {
		return c.Coerce(arg, target(c, arg))
	}
	return arg
}

func (c *Call) resultType() *types.Type {
	s := c.function.signature()
	switch {
	case s.result == "integer":
		return c.WholeType()
	case s.result == "table":
		var columns []types.Field
		for _, column := range s.columns {
			columns = append(columns, types.Field{Name: column.name, Type: *resultTypes[column.typeName]})
		}
		return rowsOf(columns...)
	case resultTypes[s.result] != nil:
		return resultTypes[s.result]
	}
	return c.Args[0].Type
}
