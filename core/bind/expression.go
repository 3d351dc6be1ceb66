//go:build !lean

package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// build binds an expression, and may raise a fault at any point.
func (b *binder) build(s *scope, x tree.Expr) *plan.Expr {
	logins := b.logins
	e := b.construct(s, x)
	if builtin.IsLogin(e) {
		b.logins++
	}
	if b.logins > logins && e.Type.Kind == types.Boolean {
		panic(fault.Unsure("It tests a name of the connection, such as the user's, which is not known here."))
	}
	return e
}

// construct has a case for each kind of expression.
func (b *binder) construct(s *scope, x tree.Expr) *plan.Expr {
	if e := b.resolved(s, x); e != nil {
		return e
	}
	switch x := x.(type) {
	case *tree.Paren:
		return b.expr(s, x.X)
	case *tree.Literal:
		return b.literal(x)
	case *tree.TypedLiteral:
		return b.typedLiteral(x)
	case *tree.Param:
		return b.param(x)
	case *tree.Column:
		return b.column(s, x.Name)
	case *tree.Variable:
		return b.variable(s, x)
	case *tree.Interval:
		return builtin.IntervalLiteral(b.Builder, b.expr(s, x.Value), x.Unit, x.ToUnit)
	case *tree.Unary:
		return b.unary(s, x)
	case *tree.Binary:
		return b.binary(s, x)
	case *tree.Logical:
		return b.logical(s, x)
	case *tree.Is:
		return b.NotIf(x.Not, b.is(s, x))
	case *tree.Between:
		return b.NotIf(x.Not, b.between(s, x))
	case *tree.In:
		return b.NotIf(x.Not, b.in(s, x))
	case *tree.Like:
		return b.like(s, x)
	case *tree.Case:
		return b.Branching(func() *plan.Expr { return b.choice(s, x) })
	case *tree.Cast:
		if x.Type.Name == "JSON" && b.Follows(dialect.MySQL) {
			return b.operate("CAST AS JSON", b.expr(s, x.X))
		}
		return b.cast(s, x)
	case *tree.Collate:
		return b.collate(s, x)
	case *tree.OuterMark:
		return b.outerMark(s, x)
	case *tree.Call:
		if isGroupingCall(x) {
			return b.groupingCall(s, x)
		}
		if isPathCall(s, x) {
			return b.path(s, x)
		}
		return b.Branching(func() *plan.Expr { return b.call(s, x) })
	case *tree.Exists:
		return b.exists(s, x.Query)
	case *tree.Subquery:
		return b.scalar(s, x.Query)
	case *tree.Array:
		return b.array(s, x)
	case *tree.Struct:
		return b.structOf(s, x)
	case *tree.Row:
		if b.Follows(dialect.BigQuery) {
			return b.structOfValues(nil, b.exprs(s, x.Items))
		}
	case *tree.Object:
		return b.object(s, x)
	case *tree.Index:
		return b.index(s, x)
	case *tree.Slice:
		return b.slice(s, x)
	case *tree.NextValue:
		return b.nextValue(s, x)
	case *tree.Member:
		if b.Follows(dialect.Spark) {
			return b.members(s, x)
		}
		return b.member(b.expr(s, x.X), x.Field.Name)
	case *tree.Keyword:
		if x.Word != "DEFAULT" {
			return typing.Text(x.Word)
		}
	case *tree.Extra:
		panic(fault.NotEmulated("%s", x.Name))
	}
	if b.inDefinition {
		panic(fault.NotEmulated("a part of the definition"))
	}
	panic(fault.NotEmulated("%s in this place", text.Excerpt(b.written(x))))
}

// nextValue binds NEXT VALUE FOR. Each sequence gives a row one number, and most clauses take none.
func (b *binder) nextValue(s *scope, x *tree.NextValue) *plan.Expr {
	name := x.Sequence.Last().Name
	isDefault := b.inDefinition && b.views == 0
	isAlone := (s.block == nil || s.block.node.From == nil) && b.depth <= 1 && !slices.Contains(b.sequences, strings.ToUpper(name))
	if !isDefault && !isAlone {
		panic(fault.NotEmulated("NEXT VALUE FOR in this place"))
	}
	b.sequences = append(b.sequences, strings.ToUpper(name))
	return builtin.NextValue(b.Builder, name)
}

func (b *binder) variable(s *scope, x *tree.Variable) *plan.Expr {
	if action := b.mergeAction(s, x); action != nil {
		return action
	}
	if variable := b.variables[strings.ToUpper(x.Name)]; variable != nil {
		return b.read(s, variable, nil)
	}
	isLocal := strings.HasPrefix(x.Name, "@") && !strings.HasPrefix(x.Name, "@@")
	if b.dialect.Has(dialect.TransactSQL) && isLocal && !b.unreadVariables {
		panic(fault.Refusal(dialect.UndeclaredVariable, fault.About{Name: x.Name}))
	}
	panic(fault.NotEmulated("the variable %s", x.Name))
}

func (b *binder) unary(s *scope, x *tree.Unary) *plan.Expr {
	if x.Op == "PRIOR" || x.Op == "CONNECT_BY_ROOT" {
		return b.walkOperator(s, x)
	}
	operand := b.expr(s, x.X)
	_, isConst := operand.Op.(plan.Const)
	if _, isWrapped := x.X.(*tree.Paren); isWrapped && b.Follows(dialect.Spark) { // there, -(12) is no literal
		isConst = false
	}
	switch {
	case x.Op == "NOT" || x.Op == "!":
		return b.Not(operand)
	case x.Op == "-" && isConst && operand.Numeral != "" && (operand.Numeral[0] != '-' || !b.Follows(dialect.MySQL)):
		negated := b.numeral(strings.TrimPrefix("-"+operand.Numeral, "--"))
		negated.Origin = b.origin(x)
		return negated
	}
	return b.operate(x.Op, operand)
}

func (b *binder) binary(s *scope, x *tree.Binary) *plan.Expr {
	if test := b.wasInserted(s, x); test != nil {
		return test
	}
	if IsComparison(x.Op) {
		return b.comparison(s, x)
	}
	report := plan.ReportUsual
	if zone, ok := x.Right.(*tree.Literal); ok && x.Op == "AT TIME ZONE" && strings.EqualFold(zone.Value, "UTC") {
		report = plan.ReportNothing // it puts back the Z that a cast has dropped
	}
	left := b.Reporting(report, func() *plan.Expr { return b.expr(s, x.Left) })
	return b.operate(x.Op, left, b.expr(s, x.Right))
}

func (b *binder) choice(s *scope, x *tree.Case) *plan.Expr {
	if x.Operand == nil {
		return b.arms(s, x, b.VetTest)
	}
	var tested *plan.Expr
	if b.Follows(dialect.Spark) { // which copies it into each condition
		b.Lazily(func() { tested = b.expr(s, x.Operand) })
	} else {
		tested = b.expr(s, x.Operand)
	}
	return b.Share(b.Resolved(tested), func(operand *plan.Expr) *plan.Expr {
		return b.arms(s, x, func(other *plan.Expr) *plan.Expr {
			if b.Follows(dialect.Oracle) { // which converts no text here, as among the results
				b.CommonType(operand, other)
			}
			return b.CompareAmong("=", operand, other)
		})
	})
}

func (b *binder) arms(s *scope, x *tree.Case, test func(*plan.Expr) *plan.Expr) *plan.Expr {
	var conditions, results []*plan.Expr
	otherwise := plan.Null
	b.Lazily(func() {
		for _, when := range x.Whens {
			conditions = append(conditions, test(b.expr(s, when.Cond)))
			results = append(results, b.expr(s, when.Result))
		}
		if x.Else != nil {
			otherwise = b.expr(s, x.Else)
		}
	})
	return b.Case(conditions, append(results, otherwise))
}

func (b *binder) collate(s *scope, x *tree.Collate) *plan.Expr {
	collation, known := value.CollationNamed(x.Collation, b.Text.Collation)
	if !known {
		panic(fault.NotEmulated("the collation %s", x.Collation))
	}
	e := b.expr(s, x.X)
	switch kind := e.Type.Kind; {
	case kind > types.Any && kind != types.Text && kind != types.Array && b.Follows(dialect.Postgres):
		panic(fault.Reject("collations are not supported by type %s", value.Describe(e.Type)))
	case b.Follows(dialect.MySQL|dialect.MariaDB) && !b.inDefinition && !suitsCharset(x.Collation, e.Type):
		panic(fault.Unsure("The collation %s may be of another character set than the text, which is error 1253.", x.Collation))
	}
	return e.Collated(&collation)
}

func suitsCharset(collation string, t *types.Type) bool {
	charset, _, _ := strings.Cut(strings.ToLower(collation), "_")
	switch {
	case t.Name == value.ThreeByteText:
		return charset == "utf8" || charset == "utf8mb3"
	case t.CodePage:
		return charset == "latin1"
	}
	return charset == "utf8mb4"
}

// column binds a name that is used as a value.
func (b *binder) column(s *scope, name *tree.Name) *plan.Expr {
	ref := b.lookUp(s, name)
	if ref == nil {
		return b.pseudoColumn(s, name)
	}
	e := b.read(s, b.require(ref), ref.owner)
	for _, field := range name.Parts[slices.Index(name.Parts, ref.Ident)+1:] {
		e = b.member(e, field.Name)
	}
	return e
}

func (b *binder) pseudoColumn(s *scope, name *tree.Name) *plan.Expr {
	word := strings.ToUpper(name.Last().Name)
	switch variable := b.variables[word]; {
	case variable != nil && len(name.Parts) == 1:
		return b.read(s, variable, nil)
	case walkColumn(s, word) != nil:
		return walkColumn(s, word)
	case word == b.Queries.RowNumber && s.place == dialect.InSelectList && s.takesWindows:
		s.block.numbersRows = true
		return b.rowNumber(nil, nil)
	case word == "NEXTVAL" && len(name.Parts) > 1:
		return builtin.NextValue(b.Builder, name.Parts[len(name.Parts)-2].Name)
	}
	panic(fault.NotEmulated("%s as a value", name))
}
