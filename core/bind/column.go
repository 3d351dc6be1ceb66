package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Values that every database gives without parentheses, or that it is a rule's job to refuse.
const bareValues = "CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURRENT_ROLE CURRENT_SCHEMA CURRENT_CATALOG " +
	"SESSION_USER SYSTEM_USER USER LOCALTIME LOCALTIMESTAMP UTC_DATE UTC_TIME UTC_TIMESTAMP TRUE FALSE DEFAULT"

func newRef(s *scope, name *tree.Name) *Ref {
	return &Ref{Name: name, Ident: name.Last(), Outcome: Unknown, Clause: s.clause, scope: s}
}

// lookUp resolves a name that is used as a value. It returns nil for one that is no column's.
func (b *binder) lookUp(s *scope, name *tree.Name) *Ref {
	ref := newRef(s, name)
	if len(name.Parts) == 1 {
		b.findBare(ref, s)
	} else {
		b.findQualified(ref, s)
	}
	if ref.Outcome != Found && ref.Outcome != Ambiguous {
		if b.isNoColumn(name) {
			return nil
		}
		if b.unreadVariables || s.isMurky() {
			ref.Outcome, ref.Certain = Unsure, ref.Certain && len(name.Parts) > 1
		}
	}
	b.names.keep(ref)
	return ref
}

// require returns the column that a name has been found to be, or raises the fault of its outcome.
func (b *binder) require(ref *Ref) *column {
	switch {
	case ref.Outcome == Ambiguous || ref.isRepeated:
		fault.Refuse(dialect.AmbiguousColumn, fault.About{Column: ref.Ident.Name})
	case ref.Outcome == Unsure, ref.Outcome != Found && b.catalog.Inferred:
		panic(fault.NotEmulated("using %s as a value", ref.Name))
	case ref.Outcome != Found:
		panic(unknownColumn(ref.Name))
	case ref.owner != nil && ref.owner.objection != nil:
		panic(ref.owner.objection(ref.Name))
	}
	return ref.column
}

// read returns the value of a column of a scope, which is nil for a variable.
func (b *binder) read(s *scope, c *column, owner *scope) *plan.Expr {
	e := c.value
	switch isAlias := owner != nil && c.relation == nil; {
	case c.doubt != "":
		panic(fault.NotEmulated("%s", c.doubt))
	case e.Type.Kind == types.Unknown && e.Type != value.NullType:
		panic(fault.NotEmulated("the type of %s (%s)", c.name, e.Type.Name))
	case isAlias && owner.block != s.block:
		panic(fault.NotEmulated("an alias of an outer query"))
	case isAlias && e.Volatility == plan.Volatile:
		panic(fault.NotEmulated("the alias of a value that changes with each use"))
	case isAlias:
		b.admitItem(s, e)
	}
	if owner != nil {
		b.reads = append(b.reads, read{value: e, depth: owner.depth})
	}
	return e
}

// isNoColumn reports whether a name is one that has a value without being a column.
func (b *binder) isNoColumn(name *tree.Name) bool {
	first, last, pseudo := name.Parts[0], name.Last(), b.dialect.Vocabulary.PseudoColumns
	isBare := len(name.Parts) == 1 && !last.Quoted() && dialect.Listed(bareValues, last.Name)
	isDeclared := b.variables[strings.ToUpper(first.Name)] != nil || b.catalog.Declares(first.Name)
	return isBare || isDeclared || dialect.Listed(pseudo, last.Name) || dialect.Listed(pseudo, first.Name)
}

func (ref *Ref) found(c *column, owner *scope) {
	ref.Outcome, ref.column, ref.owner = Found, c, owner
	ref.Column, ref.Tables, ref.Certain = c.definition, nil, c.use != nil
	if c.use != nil {
		ref.Tables = []*TableUse{c.use}
	}
}

// findBare resolves ref.Ident as a column without a qualifier.
func (b *binder) findBare(ref *Ref, innermost *scope) {
	open, madeUp := 0, false
	for s := innermost; s != nil; s = s.parent {
		if b.findInScope(ref, s, open > 0) {
			return
		}
		isOuterItem := s.place == dialect.InSelectList && s.block != innermost.block
		if alias := s.aliases[b.key(ref.Ident)]; alias != nil && isOuterItem && b.Follows(dialect.MySQL|dialect.MariaDB) {
			ref.found(alias, s)
			return
		}
		for _, rel := range s.relations {
			madeUp = madeUp || rel.madeUp
			if rel.open && !rel.qualifiedOnly {
				open++
				ref.Tables = append(ref.Tables, rel.behind...)
				ref.Outcome, ref.Certain = Unsure, open == 1 && len(ref.Tables) == 1
			}
		}
	}
	if madeUp {
		ref.Outcome, ref.Certain = Unsure, false
	}
}

// findInScope looks at one level, and reports whether the search ends there.
func (b *binder) findInScope(ref *Ref, s *scope, mayBeNearer bool) bool {
	key := b.key(ref.Ident)
	alias, columns := s.aliases[key], matching(s.columns, key)
	aliasCounts := alias != nil && b.Scopes.Aliases&s.place != 0
	followsItems := s.place&(dialect.InGroupBy|dialect.InHaving|dialect.InSortKeys) != 0
	switch {
	case aliasCounts && followsItems && !s.inAggregate && b.Scopes.AliasesHideColumns:
		ref.found(alias, s)
	case len(columns) > 0 && mayBeNearer:
		ref.Certain = false
	case len(columns) > 1 && aliasCounts && !b.Follows(dialect.Postgres):
		ref.found(alias, s)
	case len(columns) > 1:
		b.findSeveral(ref, s, columns)
	case len(columns) == 1:
		ref.found(columns[0], s)
	case aliasCounts:
		ref.found(alias, s)
	case alias != nil && followsItems && slices.ContainsFunc(s.relations, func(rel *relation) bool { return rel.open }):
		// It is out of reach, but inference must not take it for a column.
		ref.found(&column{value: plan.Null, feeds: alias.feeds, doubt: "the alias " + alias.name + " in this place"}, s)
	default:
		return b.findRow(ref, s)
	}
	return true
}

func (b *binder) findSeveral(ref *Ref, s *scope, columns []*column) {
	isOneTable := columns[0].relation == columns[len(columns)-1].relation
	if isOneTable || s.mayShare || s.murky {
		ref.found(columns[0], s)
		ref.isRepeated = true
		return
	}
	ref.Outcome = Ambiguous
	for _, c := range columns {
		ref.Choices = append(ref.Choices, c.relation.label)
	}
}

// findRow reports whether a word stands for a source's whole row, or for the one value that a function gives.
func (b *binder) findRow(ref *Ref, s *scope) bool {
	for _, rel := range s.relations {
		isValue := rel.isFunction || b.Scopes.RowsAsValues && (rel.aliased || !rel.open)
		isNamed := isValue && b.goesBy(rel, []*tree.Ident{ref.Ident})
		switch {
		case isNamed && rel.isFunction && len(rel.columns) == 1 && !rel.open && b.Follows(dialect.Postgres):
			ref.found(rel.columns[0], s)
			return true
		case isNamed && b.Follows(dialect.Postgres|dialect.BigQuery):
			ref.found(b.wholeRow(s, rel, ref.Ident.Name), s)
			return true
		case isNamed, rel.isFunction && rel.open && dialect.Listed("SEQ KEY PATH INDEX VALUE THIS", ref.Ident.Name):
			ref.found(&column{value: plan.Null, doubt: ref.Ident.Name + " as a value"}, s)
			return true
		}
	}
	return false
}

func (b *binder) findQualified(ref *Ref, s *scope) {
	parts, nested := ref.Name.Parts, b.Scopes.NestedFields
	for length := len(parts) - 1; length >= 1 && (nested || length == len(parts)-1); length-- {
		if matches, owner := b.named(s, parts[:length]); matches != nil {
			ref.Ident = parts[length]
			b.findWithin(ref, matches, owner)
			if slices.Contains(matches[0].shared, b.key(ref.Ident)) {
				b.names.noteQualifiedShared(ref.Name)
			}
			return
		}
	}
	if nested && !b.isHiddenByAlias(s, parts[len(parts)-2]) {
		ref.Ident = parts[0]
		b.findBare(ref, s)
		if ref.Outcome == Unknown && b.Scopes.PackagedValues && matching(s.columns, b.key(ref.Name.Last())) == nil {
			ref.Outcome = Unsure
		}
		if ref.Outcome != Unknown {
			return
		}
	}
	ref.Ident, ref.Outcome = ref.Name.Last(), UnknownTable
}

func (b *binder) isHiddenByAlias(s *scope, table *tree.Ident) bool {
	if b.Scopes.RowsAsValues || matching(s.columns, b.key(table)) != nil {
		return false
	}
	key := b.dialect.TableKey(table.Name, table.Quoted())
	return slices.ContainsFunc(s.relations, func(rel *relation) bool { return rel.hiddenName == key })
}

// findWithin resolves ref.Ident as a column of one of some relations.
func (b *binder) findWithin(ref *Ref, relations []*relation, owner *scope) {
	ref.scope = &scope{relations: relations}
	for _, rel := range relations {
		if columns := matching(rel.columns, b.key(ref.Ident)); columns != nil {
			ref.found(columns[0], owner)
			ref.isRepeated = len(columns) > 1 && !rel.madeUp
			return
		}
		if rel.open || rel.madeUp {
			ref.Tables = append(ref.Tables, rel.behind...)
			ref.Outcome, ref.Certain = Unsure, len(relations) == 1 && len(ref.Tables) == 1
		}
	}
}
