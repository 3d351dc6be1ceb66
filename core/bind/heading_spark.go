package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/sql/tree"
)

// sparkHeading names a value as Spark does, by printing its own tree of it.
func (b *binder) sparkHeading(x tree.Expr) string {
	if cast, ok := tree.Unparen(x).(*tree.Cast); ok && cast.Form != "TRY_CAST" {
		if column, ok := tree.Unparen(cast.X).(*tree.Column); ok {
			return column.Name.Last().Name
		}
	}
	printer := sparkPrinter{binder: b, isSure: true}
	printed := printer.print(x)
	if printer.isSure {
		return printed
	}
	// Only the names of a step's outermost query reach the records.
	if b.depth <= 1 && !b.Writing && !b.Verifying && !b.Seeding && !b.inDefinition {
		b.failAt(x, fault.Unsure("The name that Databricks gives this column is not known. Give it one with AS."))
	}
	return b.written(x)
}

type sparkPrinter struct {
	*binder
	isSure bool
}

var sparkPlainOperators = strings.Fields("+ - * / % = < <= > >=")

// sparkPlainCalls are the functions that print as their name in lower case and the arguments that they were given.
const sparkPlainCalls = `ABS AVG COALESCE CONCAT CONCAT_WS COUNT DATE_ADD DATE_FORMAT DATE_TRUNC DATEDIFF GET_JSON_OBJECT
	GREATEST IFNULL LEAST LEFT LENGTH LOWER MAX MD5 MIN NULLIF NVL REPLACE RIGHT SIZE SUM TO_DATE UPPER YEAR`

func (p *sparkPrinter) print(x tree.Expr) string {
	switch x := tree.Unparen(x).(type) {
	case *tree.Column:
		if len(x.Name.Parts) == 1 {
			return x.Name.Last().Name
		}
	case *tree.Literal:
		return p.literal(x)
	case *tree.Cast:
		if x.Form == "CAST" && len(x.Type.Args) == 0 && dialect.Listed("INT BIGINT DOUBLE STRING DATE TIMESTAMP", x.Type.Name) {
			return "CAST(" + p.print(x.X) + " AS " + x.Type.Name + ")"
		}
	case *tree.Binary:
		if slices.Contains(sparkPlainOperators, x.Op) && !p.isAboutTime(x) && !mayBeRounded(x) {
			return "(" + p.print(x.Left) + " " + x.Op + " " + p.print(x.Right) + ")"
		}
	case *tree.Call:
		return p.call(x)
	}
	p.isSure = false
	return ""
}

// isAboutTime errs towards true: sums and differences of dates print as the functions that compute them.
func (p *sparkPrinter) isAboutTime(x *tree.Binary) bool {
	_, leftIsLiteral := tree.Unparen(x.Left).(*tree.Literal)
	_, rightIsLiteral := tree.Unparen(x.Right).(*tree.Literal)
	return (x.Op == "+" || x.Op == "-") && !(leftIsLiteral && rightIsLiteral)
}

// mayBeRounded reports a comparison with a fraction, which Spark makes whole where the other side is an integer.
func mayBeRounded(x *tree.Binary) bool {
	isFraction := func(side tree.Expr) bool {
		literal, isLiteral := tree.Unparen(side).(*tree.Literal)
		return isLiteral && literal.Kind == tree.Number && strings.Contains(literal.Value, ".")
	}
	return strings.ContainsAny(x.Op, "<>") && (isFraction(x.Left) || isFraction(x.Right))
}

func (p *sparkPrinter) literal(x *tree.Literal) string {
	switch {
	case x.Kind == tree.Null:
		return "NULL"
	case x.Kind == tree.Bool:
		return strings.ToLower(x.Value)
	case x.Kind == tree.String, x.Kind == tree.Number && x.Value[0] != '.' && strings.Trim(x.Value, "0123456789.") == "":
		return x.Value
	}
	p.isSure = false
	return ""
}

func (p *sparkPrinter) call(x *tree.Call) string {
	name := x.Name.Last().Name
	isPlain := x.Over == nil && x.Filter == nil && !x.Distinct
	p.isSure = p.isSure && isPlain && dialect.Listed(sparkPlainCalls, name)
	args := make([]string, len(x.Args))
	for i, arg := range x.Args {
		if _, isStar := arg.Value.(*tree.Star); isStar {
			args[i] = "1"
		} else {
			args[i] = p.print(arg.Value)
		}
	}
	return strings.ToLower(name) + "(" + strings.Join(args, ", ") + ")"
}
