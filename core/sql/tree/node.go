// Package tree is the syntax tree of a SQL statement, for all dialects at once.
//
// Every node is used by pointer and knows its span in the parsed text. Keywords kept as strings are in upper case,
// with single spaces. Lists that data can make long (rows, AND and OR terms, UNION arms) are flat slices.
package tree

import (
	"strings"

	"sqlrehearse/core/text"
)

// Node is any part of a statement.
type Node interface {
	Bounds() text.Span
	children(out *nodes)
}

// At is embedded in every node.
type At struct{ Span text.Span }

// Bounds returns the node's span.
func (at *At) Bounds() text.Span { return at.Span }

// Statement is a node that can stand alone.
type Statement interface {
	Node
	statement()
}

// Expr is a node that has a value.
type Expr interface {
	Node
	expr()
}

// Source is a node that can stand in FROM.
type Source interface {
	Node
	source()
}

// Body is a query without its WITH, ORDER BY and row limit: *Select, *Values, *Compound, a *Query in parentheses, or an *Extra.
type Body interface {
	Node
	body()
}

// Extra is a construct whose extent is known and whose meaning is not read: INTO OUTFILE, a sample, a table option.
// Nothing is computed from one. Code that runs or guards a statement must not take it for the statement without it.
// It stands in a node's Extras, or in place of an expression, a source or a query body.
type Extra struct {
	At
	Name string // as a user would call it: "time travel", "index hint"
	// IsHint is set for one that changes no result: a hint, a row lock, an isolation level.
	IsHint bool
	Parts  []Node // the expressions, queries and tables inside it
}

// Ident is one name.
type Ident struct {
	At
	Name  string // without quotes and escapes, in the case that it was written
	Quote byte   // the opening quote: '"', '`', '[', or '\'' for a string used as an alias; 0 when bare
}

// Quoted reports whether the name was written in quotes.
func (ident *Ident) Quoted() bool { return ident.Quote != 0 }

// Name is a dotted name. A part left out, as in db..orders, has an empty Name.
// BigQuery's `project.dataset.table` is split into its parts.
type Name struct {
	At
	Parts []*Ident
}

// Last returns the name without its qualifiers.
func (name *Name) Last() *Ident { return name.Parts[len(name.Parts)-1] }

// Qualifier returns the parts before the last.
func (name *Name) Qualifier() []*Ident { return name.Parts[:len(name.Parts)-1] }

// String joins the parts with dots, without quotes.
func (name *Name) String() string {
	parts := make([]string, len(name.Parts))
	for i, part := range name.Parts {
		parts[i] = part.Name
	}
	return strings.Join(parts, ".")
}

// Type is a data type as written.
type Type struct {
	At
	// Name holds the type's words without arguments or schema: "VARCHAR", "DOUBLE PRECISION", "TIMESTAMP WITH TIME ZONE".
	// T[], T ARRAY and ARRAY<T> are "ARRAY" with Element set.
	Name       string
	Written    *Name    // the first word as written, with its schema, to find a type that the user created
	Args       []string // "10", "2", "MAX", or the values of an ENUM
	Unit       string   // "BYTE" or "CHAR" in VARCHAR2(10 CHAR)
	Unsigned   bool
	ZeroFilled bool
	Charset    string
	Element    *Type
	Fields     []*Field // of STRUCT<...>, MAP<...>, OBJECT(...) and TABLE(...)
}

// Field is a member of a structured type.
type Field struct {
	At
	Name *Ident // may be nil
	Type *Type
}
