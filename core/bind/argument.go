//go:build !lean

package bind

import (
	"cmp"
	"strconv"
	"strings"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// arguments binds a call's arguments, and returns it ready to be resolved.
func (b *binder) arguments(s *scope, node *tree.Call, overloads builtin.Overloads) *builtin.Call {
	call := &builtin.Call{Builder: b.Builder, Name: entryName(node)}
	bindAll := func() {
		for i, arg := range node.Args {
			if arg.Variadic {
				b.spread(s, call, arg.Value)
				continue
			}
			call.Keywords = append(call.Keywords, cmp.Or(keywordOf(call.Name, arg), nationalMark(call.Name, arg)))
			call.Args = append(call.Args, b.argument(s, call.Name, arg.Value, overloads.TakeUnit(i, len(node.Args))))
		}
	}
	var star *tree.Star
	if len(node.Args) == 1 {
		star, _ = node.Args[0].Value.(*tree.Star)
	}
	switch {
	case countsRows(node):
	case star != nil && strings.HasPrefix(call.Name, "OBJECT_CONSTRUCT"):
		b.spellOutStar(s, call, star)
	case overloads.Lazy(), b.Follows(dialect.Spark) && dialect.Listed(choicesOnSpark, call.Name):
		b.Lazily(bindAll)
	default:
		bindAll()
	}
	if node.Separator != nil {
		call.Keywords, call.Args = append(call.Keywords, "SEPARATOR"), append(call.Args, b.expr(s, node.Separator))
	}
	return call
}

func (b *binder) argument(s *scope, function string, x tree.Expr, isUnit bool) *plan.Expr {
	_, isWord := x.(*tree.Keyword)
	if isUnit && (isWord || unitWord(x) != "") && b.Follows(dialect.Spark) && dialect.Listed("DATE_PART DATEPART DATE_TRUNC TRUNC", function) {
		panic(fault.Unsure("%s takes its unit in quotes. Without them, it names a column.", function).At(b.origin(x)))
	}
	if word := unitWord(x); isUnit && word != "" && (!b.Follows(dialect.Postgres) || function == "NORMALIZE") {
		b.visited[x] = true
		return typing.Text(word)
	}
	// pg_dump writes the name of a sequence as 'name'::regclass.
	if cast, ok := tree.Unparen(x).(*tree.Cast); ok && cast.Type.Name == "REGCLASS" && function == "NEXTVAL" {
		x = cast.X
	}
	if row := b.rowArgument(s, function, x); row != nil {
		return row
	}
	return b.expr(s, x)
}

// spread adds the items of VARIADIC ARRAY[...] as arguments.
func (b *binder) spread(s *scope, call *builtin.Call, variadic tree.Expr) {
	array := b.expr(s, variadic)
	const functions = "CONCAT CONCAT_WS FORMAT NUM_* JSON_BUILD_* JSONB_BUILD_* JSON_EXTRACT_PATH* JSONB_EXTRACT_PATH*"
	isVariadic := dialect.Listed(functions, call.Name)
	if !isVariadic || array.Type.Kind != types.Array {
		panic(fault.NotEmulated("VARIADIC in this place"))
	}
	items := array.Args
	if _, isList := array.Op.(plan.List); !isList {
		items = nil
		for _, item := range b.Literal(array, "an array after VARIADIC").Items() {
			items = append(items, plan.Of(item, array.Type.Element))
		}
	}
	if len(items) == 0 {
		panic(fault.NotEmulated("VARIADIC without items"))
	}
	call.Args, call.Keywords = append(call.Args, items...), append(call.Keywords, make([]string, len(items))...)
}

// nationalMark tells the functions that read a text's bytes of a literal written N'...', whose type does not show it.
func nationalMark(function string, arg *tree.Arg) (keyword string) {
	if function != "HASHBYTES" && function != "DATALENGTH" {
		return ""
	}
	tree.Inspect(arg, func(node tree.Node) bool {
		if literal, ok := node.(*tree.Literal); ok && literal.National {
			keyword = "NATIONAL"
		}
		return true
	})
	return keyword
}

// countsRows reports COUNT(*).
func countsRows(node *tree.Call) bool {
	if len(node.Args) != 1 || node.Distinct || !dialect.Listed("COUNT COUNT_BIG", node.Name.Last().Name) {
		return false
	}
	star, ok := node.Args[0].Value.(*tree.Star)
	return ok && star.Table == nil
}

// rowArgument binds a whole row or a list of values that PostgreSQL is to turn into JSON. It gives nil for all else.
func (b *binder) rowArgument(s *scope, function string, x tree.Expr) *plan.Expr {
	const takeRows = `TO_JSON TO_JSONB ROW_TO_JSON ARRAY_TO_JSON JSON_AGG JSONB_AGG JSON_BUILD_* JSONB_BUILD_*
		JSON_OBJECT_AGG JSONB_OBJECT_AGG`
	if !b.Follows(dialect.Postgres) || !dialect.Listed(takeRows, function) {
		return nil
	}
	var name *tree.Name
	switch x := x.(type) {
	case *tree.Row:
		b.visited[x] = true
		names := make([]string, len(x.Items))
		for i := range names {
			names[i] = "f" + strconv.Itoa(i+1)
		}
		return b.structOfValues(names, b.exprs(s, x.Items))
	case *tree.Call:
		return b.arrayOfRows(s, x)
	case *tree.Column:
		name = x.Name
	case *tree.Star:
		name = x.Table
	}
	if name == nil || len(name.Parts) > 1 {
		return nil
	}
	relations, owner := b.named(s, name.Parts)
	if len(relations) != 1 {
		return nil
	}
	ref := b.lookUp(s, name)
	if ref.Outcome != Found || ref.column.value == nil || ref.column.value.Type.Kind != types.Struct || owner.objection != nil {
		return nil
	}
	b.visited[x] = true
	row := *ref.column
	row.doubt = ""
	return b.read(s, &row, owner)
}

// arrayOfRows binds ARRAY_AGG(t) as ARRAY_AGG(TO_JSON(t)), which makes the same JSON. It gives nil for another call.
func (b *binder) arrayOfRows(s *scope, call *tree.Call) *plan.Expr {
	if !strings.EqualFold(call.Name.String(), "ARRAY_AGG") || len(call.Args) != 1 || call.Distinct {
		return nil
	}
	column, isColumn := call.Args[0].Value.(*tree.Column)
	if !isColumn {
		return nil
	}
	if relations, _ := b.named(s, column.Name.Parts); relations == nil {
		return nil
	}
	toJSON := &tree.Call{At: column.At, Name: &tree.Name{Parts: []*tree.Ident{{Name: "TO_JSON"}}}, Args: call.Args}
	ofDocuments := *call
	ofDocuments.Args = []*tree.Arg{{At: column.At, Value: toJSON}}
	b.visited[call] = true
	return b.expr(s, &ofDocuments)
}

// spellOutStar adds a name and a value for each column of OBJECT_CONSTRUCT(*).
func (b *binder) spellOutStar(s *scope, call *builtin.Call, star *tree.Star) {
	var all shape
	b.expand(s, star, &all)
	b.visited[star] = true
	if all.open || all.madeUp || hasRepeats(all.names()) || b.catalog.Inferred {
		panic(fault.NotEmulated("* in this place"))
	}
	for _, c := range all.columns {
		call.Args = append(call.Args, typing.Text(c.name), b.read(s, c, nil))
	}
}

// choicesOnSpark are rewritten as choices, in which a constant's error waits for a row.
const choicesOnSpark = "NULLIF NULLIFZERO ZEROIFNULL NVL2 DECODE RIGHT"
