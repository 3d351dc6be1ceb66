package schema

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
)

// Routines that the database brings along, as word lists.
const (
	// changesDefinitions are those that alter the table, or the type, that an argument names.
	changesDefinitions = "SP_RENAME SP_BINDRULE SP_BINDEFAULT SP_UNBIND* SP_TABLEOPTION ADDGEOMETRYCOLUMN DROPGEOMETRY* CREATE_PARENT"
	describesObjects   = "SP_ADDEXTENDEDPROPERTY SP_UPDATEEXTENDEDPROPERTY SP_DROPEXTENDEDPROPERTY"
)

func (r *replay) call(node *tree.CallProcedure) {
	name := node.Name.Last().Name
	switch {
	case dialect.Listed(describesObjects, name):
	case strings.EqualFold(name, "sp_addtype"):
		r.addType(node)
	default:
		if strings.EqualFold(name, "sp_executesql") {
			r.runsVariable(node.Span)
		}
		r.called(node.Name, node)
		r.skim(node.Span, false, r.reason(node.Span, "calls %s, which is not run.", name))
	}
}

// runsVariable is for dynamic SQL, whose text may have been put together before it.
func (r *replay) runsVariable(span text.Span) {
	for _, assignment := range r.assigned {
		r.skim(assignment, false, r.reason(span, "runs SQL that is put together in a variable."))
	}
	r.assigned = nil
}

// query looks for what a SELECT can change: it makes a table with INTO, or calls a routine.
func (r *replay) query(node *tree.Query) {
	doubt := r.reason(node.Span, "holds a query that is not run.")
	for selection := range tree.All[*tree.Select](node) {
		if slices.ContainsFunc(selection.Extras, isInto) {
			r.doubtNames(doubt)
		}
	}
	var mentions []parser.Mention
	for call := range tree.All[*tree.Call](node) {
		r.called(call.Name, call)
		mentions = append(mentions, parser.Mention{Verb: parser.Calls, Name: call.Name})
	}
	r.heedMentions(mentions, node.Span, doubt)
}

func (r *replay) called(routine *tree.Name, call tree.Node) {
	if !dialect.Listed(changesDefinitions, routine.Last().Name) {
		return
	}
	doubt := r.reason(routine.Span, "calls %s, which is not run.", routine.Last().Name)
	if strings.EqualFold(routine.Last().Name, "sp_rename") {
		r.doubtNames(doubt)
	}
	for literal := range tree.All[*tree.Literal](call) {
		// The argument may name a table, a column of one, or a type.
		name := NameInText(literal.Value)
		mentions := []parser.Mention{
			{Verb: parser.Alters, Object: parser.TableObject, Name: name},
			{Verb: parser.Alters, Object: parser.TypeObject, Name: name},
		}
		if len(name.Parts) > 1 {
			mentions = append(mentions, parser.Mention{Verb: parser.Alters, Object: parser.TableObject, Name: &tree.Name{Parts: name.Qualifier()}})
		}
		r.heedMentions(mentions, routine.Span, doubt)
	}
}

// addType follows sp_addtype name, type, nullability, the older form of CREATE TYPE.
func (r *replay) addType(node *tree.CallProcedure) {
	var args []string
	for _, arg := range node.Args {
		if literal, ok := arg.Value.(*tree.Literal); ok {
			args = append(args, literal.Value)
		} else {
			args = append(args, arg.Value.Bounds().Of(r.script.SQL))
		}
	}
	if len(args) < 2 {
		return
	}
	sql := "CREATE TYPE " + r.dialect.QuoteName(args[0]) + " FROM " + strings.Join(args[1:], " ")
	if domain, ok := parser.Parse(sql, r.dialect).Statements[0].Tree.(*tree.CreateDomain); ok {
		r.Apply(domain)
	}
}

// NameInText reads a dotted name that a string holds.
func NameInText(written string) *tree.Name {
	name := &tree.Name{}
	for part := range strings.SplitSeq(written, ".") {
		if bare := strings.Trim(part, `[]"`); bare != part {
			name.Parts = append(name.Parts, quoted(bare))
		} else {
			name.Parts = append(name.Parts, &tree.Ident{Name: part})
		}
	}
	return name
}
