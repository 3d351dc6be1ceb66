package typing

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Compare builds a comparison, whose operator is as in [plan.Compare].
func (b *Builder) Compare(operator string, x, y *plan.Expr) *plan.Expr {
	written := operator
	if operator == plan.Same {
		written = "="
	}
	if b.Follows(dialect.Spark) && (isSparedBy(x, written, y) || isSparedBy(y, written, x)) {
		panic(fault.NotEmulated("a comparison that a constant may settle without the other side"))
	}
	pair, collation := b.Comparable(written, b.BesideWindow(x, y), b.BesideWindow(y, x))
	if operator == plan.Same || b.Follows(dialect.MariaDB) && (IsBigintColumn(x) || IsBigintColumn(y)) {
		b.MayOverlook(pair)
	}
	// PostgreSQL is often set up in the locale C too, and a filter would then keep other rows.
	if written != "=" && written != "<>" && collation&dialect.SymbolsLast != 0 && namedCollation(pair) == nil {
		collation |= dialect.OrCodePoints
	}
	result := b.New(plan.Compare{Operator: operator, Collation: collation}, value.BooleanType, pair...)
	switch {
	case operator != "=":
	case b.matchesLoosely(x, y):
		return b.New(plan.LooseMatch{}, value.BooleanType, result, x, y)
	case b.matchesLoosely(y, x):
		return b.New(plan.LooseMatch{}, value.BooleanType, result, y, x)
	}
	return result
}

// CompareDirectly is Compare for an operator that is written, to which MySQL applies rules that BETWEEN and IN lack.
func (b *Builder) CompareDirectly(operator string, x, y *plan.Expr) *plan.Expr {
	if !b.Follows(dialect.MySQL) {
		return b.Compare(operator, x, y)
	}
	x, y = b.ReadInAdvance(x, y)
	if operator == "=" || operator == "<>" {
		x, y = b.asDocumentBeside(x, y), b.asDocumentBeside(y, x)
	}
	return b.Compare(operator, x, y)
}

// CompareAmong is Compare for a part of BETWEEN, of a list or of a CASE, where MariaDB too compares all digits.
func (b *Builder) CompareAmong(operator string, x, y *plan.Expr) *plan.Expr {
	return b.Compare(operator, b.withAllDigits(x), b.withAllDigits(y))
}

func (b *Builder) withAllDigits(e *plan.Expr) *plan.Expr {
	if value.IsFixedFloat(e.Type) {
		return b.Convert(e, value.FloatType, value.Operand, "")
	}
	return b.InFull(e)
}

// ReadInAdvance does what MySQL does to a constant text that an operator compares with a date or a number.
func (b *Builder) ReadInAdvance(x, y *plan.Expr) (left, right *plan.Expr) {
	b.VetDateLiterals(x, y)
	return b.asNumberBeside(x, y), b.asNumberBeside(y, x)
}

func (b *Builder) asNumberBeside(e, other *plan.Expr) *plan.Expr {
	switch {
	case !b.Follows(dialect.MySQL) || !b.Writing || e.Type.Kind != types.Text || e.Volatility != plan.Immutable:
	case other.Type.Kind == types.Decimal && other.Volatility != plan.Immutable:
		return b.implicit(e, value.StrictDecimalType, value.Operand, other.ColumnName)
	case IsBigintColumn(other):
		e = b.implicit(e, value.DecimalType, value.Operand, other.ColumnName)
		b.Prepared(e)
	}
	return e
}

// VetDateLiterals refuses, as MySQL does, a text that is compared with a date and is none. No row is needed for that.
func (b *Builder) VetDateLiterals(x, y *plan.Expr) {
	if b.Follows(dialect.MySQL) {
		b.vetDateLiteral(x, y)
		b.vetDateLiteral(y, x)
	}
}

func (b *Builder) vetDateLiteral(literal, other *plan.Expr) {
	constant, isConstant := literal.Op.(plan.Const)
	if isConstant && literal.Type.Kind == types.Text && IsDated(other.Type.Kind) && b.IsNoDate(constant.Value.Text) {
		refusal := fault.Reject("Error 1525: Incorrect %s value: '%.40s'", other.Type.Name, constant.Value.Text)
		panic(refusal.At(literal.Origin))
	}
}

// asDocumentBeside makes a JSON scalar of a text or a number that is compared with a document.
func (b *Builder) asDocumentBeside(e, other *plan.Expr) *plan.Expr {
	if other.Type.Kind == types.JSON && (e.Type.Kind == types.Text || e.Type.Kind.IsNumeric()) {
		return b.Convert(e, value.JSONType, value.Operand, "")
	}
	return e
}

// matchesLoosely reports whether comparing a column with a literal makes the target read the column's text as a number.
func (b *Builder) matchesLoosely(column, literal *plan.Expr) bool {
	isText := column.ColumnName != "" && column.Type.Kind == types.Text
	return b.Typing == dialect.TextIsGuessed && isText && literal.Origin.Len() > 0 && literal.Type.Kind.IsNumeric()
}

// Comparable converts values to the type in which the target compares them, and returns its collation.
func (b *Builder) Comparable(operator string, list ...*plan.Expr) ([]*plan.Expr, dialect.Collation) {
	t := meeting{Builder: b, operator: operator, comparing: true}.common(list)
	if t.Kind == types.JSON && t.KeepsText {
		if !b.JSON.IsText {
			panic(fault.NotEmulated("comparing JSON"))
		}
		t = value.TextType
	}
	if t.Kind == types.JSON && b.Follows(dialect.MySQL) && operator != "=" && operator != "<>" {
		panic(fault.NotEmulated("ordering JSON values by an operator"))
	}
	b.requireOneColumnCollation(list)
	if b.Follows(dialect.Spark) && t.Kind == types.TimestampTZ && operator == "=" && slices.ContainsFunc(list, isChosenDate) {
		panic(fault.NotEmulated("comparing a timestamp with a choice of converted dates, which may never be computed,"))
	}
	if t.Kind == types.Time && b.Follows(dialect.MySQL) && comparesTimeAsText(list) {
		t = value.TextType
	}
	if t.Kind == types.Integer && t.Bits < 32 && b.Follows(dialect.Transact) && !slices.ContainsFunc(list, isNumberOfRow) {
		t = value.IntType
	}
	if fixed := comparedAsFixed(list); fixed != nil {
		t = fixed
	}
	column := ""
	for _, e := range list {
		column = cmp.Or(column, e.ColumnName)
		if e.ColumnName != "" && b.IsLargeObject(e.Type) {
			fault.Refuse(dialect.NoOperator, fault.About{Name: operator, Type: value.Describe(e.Type), Other: "varchar"})
		}
	}
	converted := slices.Clone(list)
	for i, e := range list {
		if b.Follows(dialect.MySQL) || t.Kind == types.Float { // only MariaDB rounds two decimals first
			e = b.InFull(e)
		}
		if t.Kind != types.Unknown {
			converted[i] = b.implicit(b.Settle(b.KnownDate(e)), t, value.Operand, column)
		}
		if t == value.ComparedTimeType && b.Follows(dialect.MySQL) && isComputedText(e) { // it is refused in advance if it is no date
			read := b.New(plan.Known{Otherwise: unreadableDate}, t, b.Cast(e, value.TimestampType))
			converted[i] = b.Let(read, func(*plan.Expr) *plan.Expr { return converted[i] })
		}
		if t.Kind == types.Enum && operator != "=" && operator != "<>" && b.Typing != dialect.TextIsGuessed {
			converted[i] = b.Sortable(converted[i])
		}
	}
	collation := b.CollationOf(t, list...)
	if b.Follows(dialect.Oracle) && !slices.ContainsFunc(list, func(e *plan.Expr) bool { return !e.Untyped || e.Bound }) {
		collation |= dialect.IgnoresTrailingSpaces // a literal is a CHAR
	}
	return converted, collation
}

// IsLargeObject reports a type of text that the target does not compare. Our own type for any text is also named TEXT.
func (b *Builder) IsLargeObject(t *types.Type) bool {
	if b.Follows(dialect.Transact) {
		return t.Name == "NTEXT" || t.Name == "TEXT" && t.CodePage
	}
	return b.Follows(dialect.Oracle) && t.Name == "CLOB"
}

// KnownDate gives up on a constant date that cannot be read. It prints as NULL, yet on MariaDB it may compare
// as a date of zeros.
func (b *Builder) KnownDate(e *plan.Expr) *plan.Expr {
	if b.Follows(dialect.MariaDB) && b.holdsUnreadableDate(e) {
		panic(fault.NotEmulated(unreadableDate))
	}
	if cast := e.Unlabeled(); b.Follows(dialect.MariaDB) && isDateOfRowText(cast) {
		return b.knownUnlessNull(e, cast.Args[0], unreadableDate)
	}
	if b.Typing != dialect.TextIsGuessed || !e.Type.Kind.IsTemporal() || e.Volatility != plan.Immutable {
		return e
	}
	if IsLiteral(e) && b.Follows(dialect.MySQL) || e.Unlabeled().Op == plan.Null.Op {
		return e
	}
	return b.New(plan.Known{Otherwise: unreadableDate}, e.Type, e)
}

// WithKnownDates does the same for a clause's condition, in which MariaDB computes such a date once for all rows.
func (b *Builder) WithKnownDates(condition *plan.Expr) *plan.Expr {
	if b.Follows(dialect.MariaDB) && condition.Volatility > plan.Stable && b.holdsUnreadableDate(condition) {
		panic(fault.NotEmulated(unreadableDate))
	}
	return condition
}

// KnownClock gives up on the time of day of a text that is cast to a date in vain. MariaDB may still find one.
func (b *Builder) KnownClock(e *plan.Expr) *plan.Expr {
	const unreadable = "the time of day of a date that cannot be read"
	switch {
	case !b.Follows(dialect.MariaDB) || !e.Type.Kind.IsTemporal() || e.Type.Kind == types.Time:
	case b.holdsUnreadableDate(e):
		panic(fault.NotEmulated(unreadable))
	case isDateOfRowText(e):
		return b.knownUnlessNull(e, e.Args[0], unreadable)
	}
	return e
}

// knownUnlessNull gives up where a date is NULL although the text that it is read from is not.
func (b *Builder) knownUnlessNull(date, text *plan.Expr, otherwise string) *plan.Expr {
	return b.If(b.IsNull(text), date, b.New(plan.Known{Otherwise: otherwise}, date.Type, date))
}

func isNumberOfRow(e *plan.Expr) bool { return e.Type.Kind.IsNumeric() && e.Volatility > plan.Stable }

func isComputedText(e *plan.Expr) bool {
	return e.Type.Kind == types.Text && e.Volatility == plan.Immutable && !IsLiteral(e)
}

func isDateOfRowText(e *plan.Expr) bool {
	return IsDated(e.Type.Kind) && IsCast(e) && isTextual(e.Args[0].Type.Kind) && e.Volatility == plan.PerRow
}

const unreadableDate = "comparing with a date that cannot be read"

func (b *Builder) holdsUnreadableDate(e *plan.Expr) bool {
	found := false
	e.Walk(func(part *plan.Expr) bool {
		if IsCast(part) && part.Type.Kind.IsTemporal() {
			constant, _ := part.Args[0].Op.(plan.Const)
			found = found || constant.Value.Kind == types.Text && b.IsNoDate(constant.Value.Text)
		}
		return !found
	})
	return found
}

// Sortable returns what the target sorts an expression by.
func (b *Builder) Sortable(e *plan.Expr) *plan.Expr {
	switch {
	case e.Type.Kind == types.Enum:
		return b.New(plan.EnumPosition{}, value.IntType, e)
	case e.Type.Kind != types.JSON || !e.Type.KeepsText:
		return b.Settle(e)
	case b.JSON.IsText:
		return b.AsText(e)
	case !b.JSON.Variant:
		panic(fault.NotEmulated("comparing JSON"))
	}
	return e
}

// CollationOf returns the collation by which values of these expressions are compared as the type.
func CollationOf(rules *dialect.TextRules, t *types.Type, list ...*plan.Expr) dialect.Collation {
	collation := *cmp.Or(namedCollation(list), &rules.Collation)
	if t.Padded && rules.Padding != dialect.PaddingDropped {
		collation |= dialect.IgnoresTrailingSpaces
	}
	return collation
}

// CollationOf is the function of that name, by the target's rules.
func (b *Builder) CollationOf(t *types.Type, list ...*plan.Expr) dialect.Collation {
	return CollationOf(&b.Text, t, list...)
}

// Quantify builds x op ANY (list) or x op ALL (list), where list is an array and test builds one comparison.
func (b *Builder) Quantify(all bool, x, list *plan.Expr, test func(x, item *plan.Expr) *plan.Expr) *plan.Expr {
	if list.Type.Kind != types.Array {
		element := b.Unbounded(x.Type)
		if element.Kind == types.Unknown {
			element = value.TextType
		}
		list = b.Coerce(list, value.ArrayOf(element))
	}
	item := &plan.Column{Type: list.Type.Element, Collation: list.Collation}
	share := b.Share
	if b.Follows(dialect.Postgres) && x.Volatility > plan.Stable && x.Column() == nil && !plan.Has[plan.Subquery](list) {
		share = b.Let // it is computed even for an empty array
	}
	return share(x, func(x *plan.Expr) *plan.Expr {
		return b.New(plan.Quantified{All: all, Item: item}, value.BooleanType, list, test(x, item.Read()))
	})
}

// isSparedBy reports an expression that may fail, and that Spark's optimizer may drop for the constant beside it.
func isSparedBy(e *plan.Expr, operator string, constant *plan.Expr) bool {
	if constant.Volatility != plan.Immutable || e.Volatility == plan.Immutable {
		return false
	}
	if e.Op == (plan.Case{}) {
		return choosesByConversion(e)
	}
	numeral, _ := strconv.ParseFloat(constant.Numeral, 64)
	isEquality := operator == "=" || operator == "<>"
	return isEquality && numeral != math.Trunc(numeral) && e.Type.Kind == types.Integer && plan.Has[plan.Call](e)
}

// choosesByConversion reports a choice between constants, of which a condition reads a text as another type.
func choosesByConversion(choice *plan.Expr) (converts bool) {
	for pair := range slices.Chunk(choice.Args, 2) {
		if pair[len(pair)-1].Volatility != plan.Immutable {
			return false
		}
		pair[0].Walk(func(e *plan.Expr) bool {
			_, isConverted := e.Op.(plan.Convert)
			converts = converts || len(pair) == 2 && isConverted && e.Args[0].Type.Kind == types.Text && e.Type.Kind != types.Text
			return true
		})
	}
	return converts
}

// comparesTimeAsText tells how MySQL compares a time of day with a text. Only for a column does it read a constant as a time.
func comparesTimeAsText(list []*plan.Expr) bool {
	text := slices.IndexFunc(list, func(e *plan.Expr) bool { return e.Type.Kind == types.Text })
	if text < 0 {
		return false
	}
	clock := list[slices.IndexFunc(list, func(e *plan.Expr) bool { return e.Type.Kind == types.Time })]
	switch column := clock.Column(); {
	case column == nil && !IsVariable(clock) && !list[text].Bound:
		return true
	case column == nil || column.Table == nil:
		panic(fault.NotEmulated("comparing this time of day with a text, which MySQL may do by its spelling,"))
	}
	return list[text].Volatility == plan.PerRow
}

func isChosenDate(e *plan.Expr) bool {
	return e.Type.Kind == types.Date && e.Volatility == plan.PerRow && plan.Has[plan.Coalesce](e) && plan.Has[plan.Convert](e)
}

// comparedAsFixed returns the type in which MySQL compares a FLOAT(10, 2) with exact numbers, or else nil.
func comparedAsFixed(list []*plan.Expr) *types.Type {
	hasFixed, hasSingle, scale := false, false, 0
	for _, e := range list {
		isFixed := value.IsFixedFloat(e.Type)
		if !isFixed && e.Type.Kind != types.Integer && e.Type.Kind != types.Decimal {
			return nil
		}
		hasFixed, hasSingle = hasFixed || isFixed, hasSingle || IsSingle(e)
		scale = max(scale, e.Type.Scale)
	}
	if !hasFixed || scale == 0 && !hasSingle { // whole numbers are compared as doubles
		return nil
	}
	return value.DecimalOf(65, scale)
}
