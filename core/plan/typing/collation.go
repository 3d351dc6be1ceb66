package typing

import (
	"cmp"
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// These are the binary collations that MySQL and MariaDB give to text out of a JSON document. They are coercible:
// they prevail over a literal's, and give way to that of a column or a cast.
var (
	CoerciblePadded = new(dialect.IgnoresTrailingSpaces)
	CoercibleExact  = new(dialect.Collation(0))
)

// CoercibleBytes is that of their CHAR(10), whose bytes count as characters until they meet a column or a cast.
var CoercibleBytes = new(dialect.Collation(0))

// ofBytes is that of bytes that stand for a text.
var ofBytes = new(dialect.Collation(0))

// IsOfBytes reports a text that is made of a binary value.
func IsOfBytes(e *plan.Expr) bool { return e.Collation == ofBytes }

// ResultKind is the kind that a driver is told of a selected value.
func ResultKind(item *plan.Expr) types.Kind {
	isText := item.Type.Kind == types.Text || item.Type.KeepsText
	if collation := OwnCollation(item); isText && (collation == CoercibleBytes || collation == ofBytes) {
		return types.Binary
	}
	return item.Type.Kind
}

// AreBytes reports whether some texts, taken together, have no character set.
func AreBytes(list []*plan.Expr) bool { return namedCollation(list) == CoercibleBytes }

func isCoercible(collation *dialect.Collation) bool {
	return collation == CoerciblePadded || collation == CoercibleExact || collation == CoercibleBytes
}

func mixesCoercible(list []*plan.Expr) bool {
	has := func(collation *dialect.Collation) bool {
		return slices.ContainsFunc(list, func(e *plan.Expr) bool { return e.Collation == collation })
	}
	return has(CoercibleExact) && has(CoerciblePadded)
}

// namedCollation returns the one by which some texts are compared, or nil for the database's own.
func namedCollation(list []*plan.Expr) *dialect.Collation {
	var found sources
	if slices.ContainsFunc(list, func(e *plan.Expr) bool { return isCoercible(e.Collation) }) {
		for _, e := range list {
			found.trace(e)
		}
	} else {
		for _, e := range list {
			found.firm = agree(found.firm, e.Collation)
		}
	}
	switch {
	case found.firm != nil || found.hasOwn && len(found.coercible) < 2:
		return found.firm
	case len(found.coercible) > 1:
		panic(differentCollations())
	case len(found.coercible) == 1:
		return found.coercible[0]
	}
	return nil
}

// requireOneColumnCollation gives up on a column with a collation of its own beside one with the database's, which
// MySQL refuses as an illegal mix unless one is binary.
func (b *Builder) requireOneColumnCollation(list []*plan.Expr) {
	hasUsual, hasOther := false, false
	for _, e := range list {
		if e.Type.Kind == types.Text && e.Column() != nil && e.Column().Table != nil && e.Collation == e.Column().Collation {
			isUnicode := e.Type.Name != value.ThreeByteText && !e.Type.CodePage
			hasUsual = hasUsual || isUnicode && e.Collation == nil
			hasOther = hasOther || isUnicode && e.Collation != nil && *e.Collation != b.Text.Collation && *e.Collation&dialect.IgnoresCase != 0
		}
	}
	if hasUsual && hasOther && b.Follows(dialect.MySQL|dialect.MariaDB) {
		panic(differentCollations())
	}
}

// OwnCollation returns the collation that an expression keeps as a column of a derived table, or nil for the database's own.
func OwnCollation(e *plan.Expr) *dialect.Collation {
	if !isCoercible(e.Collation) {
		return e.Collation
	}
	var found sources
	_ = fault.Catch(func() { found.trace(e) }) // collations that clash matter only to a comparison
	if found.hasOwn {
		return found.firm
	}
	return e.Collation
}

// BringsCollation reports a text that may decide the collation of those beside it, as a literal never does.
func BringsCollation(e *plan.Expr) bool {
	if e.Collation != nil {
		return true
	}
	var found sources
	found.trace(e)
	return found.hasOwn
}

// Uncollated names a call that is its argument, but brings no collation to the call around it.
const Uncollated = "UNCOLLATED"

// sources are the collations that go into some texts.
type sources struct {
	firm      *dialect.Collation
	hasOwn    bool // a column, a variable or a cast brings the database's own
	coercible []*dialect.Collation
}

func (s *sources) trace(e *plan.Expr) {
	isSource := !slices.ContainsFunc(e.Args, func(arg *plan.Expr) bool { return arg.Collation == e.Collation })
	switch {
	case e.Type.Kind != types.Text && e.Type.Kind != types.Any && e.Collation != plan.DocumentCollation:
	case IsCast(e), e.Collation == nil && (e.Column() != nil || IsVariable(e)):
		s.hasOwn = true
	case IsCallOf(Uncollated, e):
	case isSource && isCoercible(e.Collation):
		if !slices.Contains(s.coercible, e.Collation) {
			s.coercible = append(s.coercible, e.Collation)
		}
	case isSource && e.Collation != nil:
		s.firm = agree(s.firm, e.Collation)
	case isSource && len(e.Args) > 0, IsCallOf("TO_BASE64 HEX MD5 SHA*", e): // it has a collation that its arguments do not decide
	default:
		for _, arg := range e.Args {
			s.trace(arg)
		}
	}
}

// mixesBytesWithColumn reports bytes such as UNHEX gives beside a column's text, which MySQL then reads as text too.
func mixesBytesWithColumn(list []*plan.Expr) bool {
	hasBytes, hasColumn := false, false
	for _, e := range list {
		if conversion, is := e.Op.(plan.Convert); is && conversion.Mode != value.Cast {
			e = e.Args[0]
		}
		hasBytes = hasBytes || e.Type.Kind == types.Binary && e.Column() == nil && !IsCast(e) && !IsVariable(e)
		hasColumn = hasColumn || e.Type.Kind == types.Text && OwnCollation(e) == nil && BringsCollation(e)
	}
	return hasBytes && hasColumn
}

const searchAsText = "the result of a search as text, which takes the collation of what was searched,"

// isSearch reports a number that MySQL gives the collation of the texts that it was sought in.
func isSearch(e *plan.Expr) bool {
	isListed := IsCallOf("INSTR LOCATE POSITION FIELD REGEXP RLIKE REGEXP_LIKE REGEXP_INSTR", e.Unlabeled())
	return isListed && e.Type.Kind != types.Text
}

func hasCollation(e *plan.Expr) bool { return e.Collation != nil }

// mixesWithSearch reports a document's text beside a search's result, whose collation may prevail over its own.
func mixesWithSearch(list []*plan.Expr) bool {
	return slices.ContainsFunc(list, hasCollation) && slices.ContainsFunc(list, holdsSearch)
}

func holdsSearch(e *plan.Expr) bool {
	return e.Type.Kind == types.Text && !IsCast(e) && slices.ContainsFunc(e.Args, func(arg *plan.Expr) bool {
		_, isConverted := e.Op.(plan.Convert)
		return isConverted && isSearch(arg) || holdsSearch(arg)
	})
}

// IsCallOf reports whether an expression calls one of the functions in a list, as [dialect.Listed] reads it.
func IsCallOf(names string, e *plan.Expr) bool {
	call, isCall := e.Op.(plan.Call)
	return isCall && dialect.Listed(names, call.Name)
}

// IsVariable reports whether an expression is a variable as it stands.
func IsVariable(e *plan.Expr) bool {
	_, is := e.Op.(plan.Variable)
	return is
}

// IsCast reports whether the statement asks for an expression's conversion.
func IsCast(e *plan.Expr) bool {
	conversion, _ := e.Op.(plan.Convert)
	relabel, _ := e.Op.(plan.Relabel)
	return conversion.Mode == value.Cast || relabel.IsCast
}

func agree(a, b *dialect.Collation) *dialect.Collation {
	if a != nil && b != nil && *a != *b {
		panic(differentCollations())
	}
	return cmp.Or(a, b)
}

func differentCollations() *fault.Fault {
	return fault.NotEmulated("comparing texts of different collations")
}
