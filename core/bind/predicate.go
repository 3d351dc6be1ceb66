//go:build !lean

package bind

import (
	"slices"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

func (b *binder) compare(operator string, x, y *plan.Expr) *plan.Expr {
	switch operator {
	case "==":
		return b.Compare("=", x, y)
	case "<=>":
		x, y = b.ReadInAdvance(x, y)
		return b.Compare(plan.Same, x, y)
	case "IS DISTINCT FROM":
		return b.Not(b.Compare(plan.Same, x, y))
	}
	return b.CompareDirectly(operator, x, y)
}

func (b *binder) comparison(s *scope, x *tree.Binary) *plan.Expr {
	test := func(left, right *plan.Expr) *plan.Expr { return b.compare(x.Op, left, right) }
	if quantified, ok := x.Right.(*tree.Quantified); ok {
		return b.quantified(s, x.Left, quantified, test)
	}
	b.requireOneValue(x.Left, x.Right)
	if same := b.sameHash(s, x); same != nil {
		return b.NotIf(x.Op == "<>", same)
	}
	if isRow(x.Left) && (isRow(x.Right) || !b.Follows(dialect.BigQuery)) {
		return b.compareRows(x.Op, b.rowItems(s, x.Left), b.rowItems(s, x.Right))
	}
	left, right := b.expr(s, x.Left), b.expr(s, x.Right)
	return test(b.unquotedBeside(left, right), b.unquotedBeside(right, left))
}

// unquotedBeside takes the quotes off what JSON_EXTRACT gives, as MariaDB does when it compares that with a text.
func (b *binder) unquotedBeside(e, other *plan.Expr) *plan.Expr {
	isExtracted := func(e *plan.Expr) bool { return typing.IsCallOf("JSON_EXTRACT", e.Unlabeled()) }
	if !b.Follows(dialect.MariaDB) || !isExtracted(e) || other.Type.Kind.IsNumeric() || isExtracted(other) {
		return e
	}
	if other.Type.Kind == types.Boolean {
		panic(fault.NotEmulated("comparing JSON with a truth value"))
	}
	unquoted := (&builtin.Call{Builder: b.Builder, Name: "JSON_UNQUOTE", Args: []*plan.Expr{e}}).Resolve()
	return unquoted.Collated(e.Collation)
}

func (b *binder) quantified(s *scope, tested tree.Expr, x *tree.Quantified, test func(x, y *plan.Expr) *plan.Expr) *plan.Expr {
	left := b.expr(s, tested)
	var list *plan.Expr
	switch alternatives := x.X.(type) {
	case *tree.Subquery:
		list = b.gather(s, alternatives.Query)
	case *tree.Row:
		list = b.Array(b.exprs(s, alternatives.Items)...)
	default:
		list = b.expr(s, alternatives)
	}
	isDerivedItem := s.place == dialect.InSelectList && b.depth > 1 && b.Follows(dialect.Postgres)
	if isDerivedItem && list.Type.Kind == types.Array && typing.IsLiteral(list) && len(b.Literal(list, "a list").Items()) == 0 {
		panic(fault.NotEmulated("a test against an empty array, which an outer join may not make NULL,"))
	}
	return b.Quantify(x.Quantifier == "ALL", left, list, test)
}

func (b *binder) logical(s *scope, x *tree.Logical) *plan.Expr {
	return b.Branching(func() *plan.Expr {
		join := b.Or
		if x.Op == "AND" {
			join = b.And
		}
		var terms []*plan.Expr
		for _, term := range x.Terms {
			terms = append(terms, b.after(terms, func() *plan.Expr { return b.AsCondition(b.expr(s, term)) }))
			// Spark folds the leading constants as one, which may stop early.
			if b.Follows(dialect.Spark) && len(terms) == 2 && isConstant(terms[0]) && isConstant(terms[1]) {
				terms = []*plan.Expr{join(terms...)}
			}
		}
		return join(terms...)
	})
}

func isConstant(e *plan.Expr) bool { return e.Volatility == plan.Immutable }

// after binds a further term of AND or OR. PostgreSQL does not look at it if a constant before it settles the matter.
func (b *binder) after(earlier []*plan.Expr, bind func() *plan.Expr) (term *plan.Expr) {
	if !b.Follows(dialect.Postgres) || !slices.ContainsFunc(earlier, isConstant) {
		return bind()
	}
	b.Lazily(func() { term = bind() })
	return term
}

func (b *binder) is(s *scope, x *tree.Is) *plan.Expr {
	tested := b.expr(s, x.X)
	switch x.What {
	case "NULL":
		return b.IsNull(tested)
	case "JSON":
		if !b.Follows(dialect.Oracle) && !b.inDefinition {
			panic(fault.NotEmulated("IS JSON"))
		}
		return b.operate("IS JSON", tested)
	case "UNKNOWN":
		return b.IsNull(b.AsCondition(tested))
	}
	return b.Compare(plan.Same, b.AsCondition(tested), plan.Of(value.Bool(x.What == "TRUE"), value.BooleanType))
}

func (b *binder) between(s *scope, x *tree.Between) *plan.Expr {
	return b.Branching(func() *plan.Expr {
		tested := b.expr(s, x.X)
		low := b.expr(s, x.Low)
		if b.Follows(dialect.MySQL) && value.IsFixedFloat(tested.Type) && isPlain(x.High) && equalTo(low)(b.expr(s, x.High)) {
			return b.Compare("=", tested, low) // which overlooks the digits that the type does not show
		}
		terms := []*plan.Expr{b.CompareAmong(">=", tested, low)}
		upper := b.after(terms, func() *plan.Expr {
			high := b.expr(s, x.High)
			b.requireOneKind(tested, []*plan.Expr{low, high})
			return b.CompareAmong("<=", tested, high)
		})
		// MySQL and MariaDB compute both ends, for the rows that a key has not left out.
		computesBoth := b.Follows(dialect.MySQL|dialect.MariaDB) && (s.place != dialect.InWhere || !isKeyColumn(tested))
		return b.computedIf(computesBoth && !isPlain(x.Low) && isConstant(upper), terms[0], func(lower *plan.Expr) *plan.Expr {
			return b.computedIf(computesBoth && !isPlain(x.High), upper, func(upper *plan.Expr) *plan.Expr { return b.And(lower, upper) })
		})
	})
}

// computedIf builds an expression that computes a part first, if it must be computed whatever the others give.
func (b *binder) computedIf(must bool, part *plan.Expr, build func(*plan.Expr) *plan.Expr) *plan.Expr {
	if must {
		return b.Let(part, build)
	}
	return build(part)
}

// requireOneKind gives up on a text that is compared with values of several kinds at once. MySQL and MariaDB choose
// one way to read it for them all.
func (b *binder) requireOneKind(tested *plan.Expr, others []*plan.Expr) {
	if tested.Type.Kind != types.Text || !b.Follows(dialect.MySQL|dialect.MariaDB) {
		return
	}
	var hasText, hasNumber, hasTime bool
	for _, other := range others {
		kind := other.Type.Kind
		hasText = hasText || kind == types.Text || kind == types.JSON || kind == types.Binary || kind == types.Enum
		hasNumber = hasNumber || kind.IsNumeric() || kind == types.Boolean
		hasTime = hasTime || kind.IsTemporal()
	}
	if hasText && hasNumber || hasTime && (hasText || hasNumber) {
		panic(fault.NotEmulated("comparing a text with values of several kinds at once"))
	}
}

// vetMixedList gives up where the type of one item changes how the target reads a text among the others.
func (b *binder) vetMixedList(tested *plan.Expr, items []*plan.Expr) {
	has := func(is func(*plan.Expr) bool) bool { return slices.ContainsFunc(items, is) }
	isText := func(e *plan.Expr) bool { return e.Type.Kind == types.Text }
	isOther := func(e *plan.Expr) bool { return e.Type.Kind > types.Any && !isText(e) }
	isFraction := func(e *plan.Expr) bool { return e.Type.Kind == types.Decimal || e.Type.Kind == types.Float }
	switch {
	case b.Follows(dialect.MySQL) && b.Writing && tested.Type.Kind == types.Time && has(isText):
		panic(fault.NotEmulated("a list of texts for a time of day"))
	case has(func(e *plan.Expr) bool { return e.Type.Kind.IsTemporal() }) && !b.Follows(dialect.Postgres|dialect.Spark):
		b.requireOneKind(tested, items)
	case b.Follows(dialect.Postgres) && tested.Type.Kind == types.Integer && has(isFraction) && has(isText),
		b.Follows(dialect.Spark) && tested.Type.Kind == types.Unknown,
		b.Follows(dialect.Postgres) && typing.Adapts(tested) && has(isText) && has(isOther),
		b.Follows(dialect.Spark) && isText(tested) && has(isText) && has(func(e *plan.Expr) bool { return e.Type.Kind.IsNumeric() }):
		panic(fault.NotEmulated("a list of values of several types"))
	}
}

func isKeyColumn(e *plan.Expr) bool {
	column := e.Column()
	return column != nil && column.Table != nil && column.Table.IsInKey(column.Table.Columns[column.Position])
}

func isPlain(x tree.Expr) bool {
	switch x.(type) {
	case *tree.Literal, *tree.Column, *tree.Param:
		return true
	}
	return false
}

func (b *binder) in(s *scope, x *tree.In) *plan.Expr {
	row, isList := tree.Unparen(x.X).(*tree.Row)
	if x.Query != nil {
		b.requireOneValue(x.X, &tree.Subquery{Query: x.Query})
	} else if len(x.List) > 0 {
		b.requireOneValue(x.X, x.List[0])
	}
	switch {
	case x.Array != nil:
		return b.inArray(b.expr(s, x.X), b.expr(s, x.Array))
	case x.Query != nil && isList:
		return b.inQuery(s, b.exprs(s, row.Items), x.Query)
	case x.Query != nil:
		return b.inQuery(s, []*plan.Expr{b.expr(s, x.X)}, x.Query)
	case isList:
		return b.inRows(s, b.exprs(s, row.Items), x.List)
	}
	return b.Share(b.expr(s, x.X), func(tested *plan.Expr) *plan.Expr {
		terms := b.listItems(s, tested, x.List)
		if len(terms) == 1 {
			return b.CompareDirectly("=", tested, terms[0])
		}
		b.vetMixedList(tested, terms)
		b.narrowToReal(tested, terms)
		computedFirst := b.computedForList(terms)
		isFixed := !slices.ContainsFunc(terms, func(e *plan.Expr) bool { return e.Volatility != plan.Immutable })
		isCollated := slices.ContainsFunc(terms, func(e *plan.Expr) bool { return e.Collation != nil })
		shared := b.CollationOf(value.TextType, append(slices.Clone(terms), tested)...)
		for i, item := range terms {
			if (isCollated || tested.Collation != nil) && b.CollationOf(value.TextType, tested, item) != shared {
				panic(fault.NotEmulated("a list whose items bring different collations"))
			}
			terms[i] = b.CompareAmong("=", tested, item)
			if isFixed && b.Writing && (b.Follows(dialect.MariaDB) || b.Follows(dialect.MySQL) && typing.IsCast(item)) { // it sorts such a list while it only warns of bad text
				b.Doubtful = append(b.Doubtful, conversionsOfConstants(terms[i])...)
			}
			if item.Untyped && !item.Bound && b.Follows(dialect.Postgres) && tested.Type.Kind == types.Boolean { // it is read before the next is typed
				b.Literal(b.Coerce(item, tested.Type), "an item")
			}
		}
		found := b.Or(terms...)
		for _, item := range computedFirst {
			found = b.Let(item, func(*plan.Expr) *plan.Expr { return found })
		}
		return found
	})
}

// listItems binds an IN list. Where a constant finds itself among the constants, PostgreSQL drops the other items.
func (b *binder) listItems(s *scope, tested *plan.Expr, list []tree.Expr) (items []*plan.Expr) {
	for _, x := range list {
		before := len(b.Upfront)
		item := b.expr(s, x)
		if b.Follows(dialect.Postgres) && isConstant(tested) && item.Volatility > plan.Stable && before < len(b.Upfront) {
			b.Doubtful = append(b.Doubtful, b.Upfront[before:]...)
			b.Upfront = b.Upfront[:before]
		}
		items = append(items, item)
	}
	return items
}

// narrowToReal gives a list's numerals the type of a REAL that is sought among them, which = does not do on PostgreSQL.
func (b *binder) narrowToReal(tested *plan.Expr, items []*plan.Expr) {
	if !b.Follows(dialect.Postgres) || !typing.IsSingle(tested) {
		return
	}
	for i, item := range items {
		switch {
		case item.Numeral != "":
			items[i] = b.Coerce(item, tested.Type)
		case !typing.Adapts(item):
			panic(fault.NotEmulated("a list of computed values for a REAL"))
		}
	}
}

func conversionsOfConstants(root *plan.Expr) (found []*plan.Expr) {
	root.Walk(func(e *plan.Expr) bool {
		_, isConverted := e.Op.(plan.Convert)
		if isConverted && e.Volatility == plan.Immutable && (e.Type.Kind.IsNumeric() || typing.IsCast(e)) {
			found = append(found, e)
		}
		return true
	})
	return found
}

// computedForList returns the calls that PostgreSQL makes before it compares any item. It puts into one array the
// items that name no column, if there are several.
func (b *binder) computedForList(items []*plan.Expr) []*plan.Expr {
	if !b.Follows(dialect.Postgres) {
		return nil
	}
	fixed := slices.DeleteFunc(slices.Clone(items), func(e *plan.Expr) bool { return e.Volatility > plan.Stable })
	if len(fixed) < 2 {
		return nil
	}
	return slices.DeleteFunc(fixed, func(e *plan.Expr) bool { return e.Volatility != plan.Stable || !plan.Has[plan.Call](e) })
}

// inArray binds IN UNNEST, to which NULL is an empty array.
func (b *binder) inArray(tested, array *plan.Expr) *plan.Expr {
	if array.Type.Kind != types.Array {
		array = b.Coerce(array, value.ArrayOf(b.Unbounded(tested.Type)))
	}
	array = b.New(plan.Coalesce{}, array.Type, array, plan.Of(value.List(nil), array.Type))
	return b.Quantify(false, tested, array, func(x, item *plan.Expr) *plan.Expr { return b.Compare("=", x, item) })
}

func (b *binder) like(s *scope, x *tree.Like) *plan.Expr {
	var escape []*plan.Expr
	if x.Escape != nil {
		escape = append(escape, b.expr(s, x.Escape))
	}
	test := func(tested, pattern *plan.Expr) *plan.Expr {
		operands := append([]*plan.Expr{tested, pattern}, escape...)
		return b.NotIf(x.Not, b.AsCondition(b.operate(x.Op, operands...)))
	}
	if quantified, ok := x.Pattern.(*tree.Quantified); ok {
		return b.quantified(s, x.X, quantified, test)
	}
	return test(b.expr(s, x.X), b.expr(s, x.Pattern))
}
