// Package rules judges the tree of a rendered statement, one rule a file.
package rules

import (
	"fmt"
	"slices"
	"sort"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/render"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
)

// Pass is one statement, as it is sent, with what is known about where it goes.
type Pass struct {
	Statement *render.Statement
	Script    *parser.Script // Statement.SQL, parsed
	Dialect   *dialect.Dialect
	Catalog   *schema.Catalog // nil when no schema is given
	Names     *bind.Bound     // resolved here if nil

	DefaultSchema string
	Vendor        bool // a platform's driver sends the text; a script's client would split it
	OneStatement  bool // the platform takes one statement, whatever the database does
	PageSize      int  // the most records that one statement is rendered for; 0 if it is not rendered for a page

	refs   map[*parser.Statement][]*bind.Ref
	tables map[*parser.Statement][]*bind.TableUse
	result Result
	rule   *finding.Rule // the one being applied
}

// Result is what the rules found.
type Result struct {
	Findings []finding.Finding
	// DependsOnValues is set when the content of a literal that holds data was looked at, so that another
	// statement of the same shape may have other findings.
	DependsOnValues bool
}

// Check applies every rule.
func Check(p *Pass) Result {
	if p.Names == nil {
		p.Names = bind.Script(bind.Against(p.Dialect, p.Catalog), p.Script)
	}
	for _, statement := range p.Script.Statements {
		for _, rule := range rules {
			p.rule = rule.Rule
			rule.check(p, statement)
		}
	}
	return p.result
}

type rule struct {
	*finding.Rule
	check func(*Pass, *parser.Statement)
}

var rules []rule

// define adds a rule. Each file calls it once.
//
//nolint:unparam // the result lets a package-level declaration call it
func define(r finding.Rule, check func(*Pass, *parser.Statement)) struct{} {
	rules = append(rules, rule{finding.Define(r), check})
	return struct{}{}
}

// report adds a finding of the current rule about a span of the SQL. The result is valid until the next report.
func (p *Pass) report(effect finding.Effect, span text.Span, format string, args ...any) *finding.Finding {
	f := finding.Finding{
		Rule: p.rule, Effect: effect, Message: fmt.Sprintf(format, args...),
		Place: p.Statement.Locate(span), Cause: p.Statement.Cause(span),
	}
	if p.Dialect.Measured && p.rule.Basis == finding.Documented {
		f.Basis = finding.Measured
	}
	p.result.Findings = append(p.result.Findings, f)
	return &p.result.Findings[len(p.result.Findings)-1]
}

// fix returns the fix that makes edits to the SQL, if they all lie in the author's own text.
func (p *Pass) fix(title string, edits ...text.Edit) []finding.Fix {
	fix := finding.Fix{Title: title}
	for _, edit := range edits {
		inConfig, ok := p.Statement.Edit(edit.Span, edit.Text)
		if !ok {
			return nil
		}
		fix.Edits = append(fix.Edits, inConfig)
	}
	return []finding.Fix{fix}
}

// respell is fix for edits that guess nothing: they say the same in a way that this database takes.
func (p *Pass) respell(title string, edits ...text.Edit) []finding.Fix {
	fixes := p.fix(title, edits...)
	for i := range fixes {
		fixes[i].Certain = true
	}
	return fixes
}

func replace(span text.Span, replacement string) text.Edit {
	return text.Edit{Span: span, Text: replacement}
}

func insert(at int, addition string) text.Edit {
	return replace(text.Span{Start: at, End: at}, addition)
}

// written is a node's text, for a message or a fix.
func (p *Pass) written(node tree.Node) string { return node.Bounds().Of(p.Statement.SQL) }

// judged is a node's text, for a rule whose answer hangs on it. If a record supplies it, each record is then judged anew.
func (p *Pass) judged(node tree.Node) string {
	isData := func(piece render.Piece) bool { return piece.Data != nil }
	p.result.DependsOnValues = p.result.DependsOnValues || slices.ContainsFunc(p.Statement.PiecesIn(node.Bounds()), isData)
	return p.written(node)
}

// refsIn lists the names of columns in a statement.
func (p *Pass) refsIn(statement *parser.Statement) []*bind.Ref {
	if p.refs == nil {
		p.refs = byStatement(p.Script, p.Names.Refs, func(ref *bind.Ref) text.Span { return ref.Name.Span })
	}
	return p.refs[statement]
}

func (p *Pass) tablesIn(statement *parser.Statement) []*bind.TableUse {
	if p.tables == nil {
		p.tables = byStatement(p.Script, p.Names.Tables, func(use *bind.TableUse) text.Span { return use.Node.Span })
	}
	return p.tables[statement]
}

func byStatement[T any](script *parser.Script, all []T, place func(T) text.Span) map[*parser.Statement][]T {
	grouped, statements := map[*parser.Statement][]T{}, script.Statements
	for _, item := range all {
		at := sort.Search(len(statements), func(i int) bool { return statements[i].Span.End >= place(item).End })
		if at < len(statements) && statements[at].Span.Contains(place(item)) {
			grouped[statements[at]] = append(grouped[statements[at]], item)
		}
	}
	return grouped
}
