package schema

import (
	"cmp"
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
)

// MayBeChangedBy reports whether Follow has anything to do for a statement.
func (c *Catalog) MayBeChangedBy(statement *parser.Statement) bool {
	switch statement.Keyword {
	case "INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE":
		return false
	case "SELECT", "WITH":
		return slices.ContainsFunc(statement.Extras, isInto) || c.callsDefiner(statement.Tree)
	}
	return true
}

func (c *Catalog) callsDefiner(query tree.Node) bool {
	if len(c.programs) == 0 {
		return false
	}
	for call := range tree.All[*tree.Call](query) {
		if c.mayDefine(call.Name) {
			return true
		}
	}
	return false
}

// Follow applies whatever a statement of a script does to the catalog, also inside its blocks. Where it cannot tell
// what that is, it marks as incomplete the tables that may be affected, or the catalog itself.
func (c *Catalog) Follow(script *parser.Script, statement *parser.Statement) {
	if statement.Outcome != parser.Valid {
		c.Incomplete = c.Incomplete || !changesOnlyRows(statement.Keyword)
		c.heedAll(script.Skim(statement.Span, false))
		return
	}
	tree.Inspect(statement.Tree, func(node tree.Node) bool {
		switch node := node.(type) {
		case *tree.Other:
			runsAnything := node.Class == tree.Command || node.Class == tree.Client
			c.Incomplete = c.Incomplete || runsAnything && !changesOnlyRows(node.Kind) || movesBareNames(script, node)
			c.Incomplete = c.Incomplete || node.Kind == "CREATE EXTENSION"
			c.heedAll(script.Skim(node.Span, true))
			if slices.ContainsFunc(script.TokensIn(node.Span), func(token lexer.Token) bool { return token.Is("QUOTED_IDENTIFIERS_IGNORE_CASE") }) {
				c.doubtAll(c.Tables(), "")
			}
		case *tree.SetOption:
			if node.Name == "QUOTED_IDENTIFIER" && node.Value == "OFF" { // what looks like a column may then be text
				c.doubtAll(c.Tables(), "")
			}
		case *tree.Dynamic:
			c.Incomplete = true
			c.heedAll(script.Skim(node.Span, false))
		case *tree.Capture:
			c.Incomplete = c.Incomplete || node.Creates
		case *tree.Select:
			c.Incomplete = c.Incomplete || slices.ContainsFunc(node.Extras, isInto)
		case *tree.Values:
			return false
		case *tree.CallProcedure:
			c.heedRenaming(node)
			c.Incomplete = c.Incomplete || c.mayDefine(node.Name)
		case *tree.Call:
			c.Incomplete = c.Incomplete || c.mayDefine(node.Name)
		case *tree.If:
			c.declareDropped(node)
		case tree.Statement:
			c.Apply(node)
		}
		return true
	})
}

// movesBareNames tells a statement after which a name without a schema may mean a table that we do not know.
func movesBareNames(script *parser.Script, node *tree.Other) bool {
	isPath := func(token lexer.Token) bool {
		return token.Is("SEARCH_PATH") || token.Is("SCHEMA") || token.Is("CURRENT_SCHEMA")
	}
	return node.Class == tree.Session && (node.Kind == "USE" || slices.ContainsFunc(script.TokensIn(node.Span), isPath))
}

// declareDropped keeps the names of the tables that a branch drops, since it may not be taken.
func (c *Catalog) declareDropped(choice *tree.If) {
	for drop := range tree.All[*tree.DropTable](choice) {
		for _, name := range drop.Names {
			c.declare(name.Last().Name)
		}
	}
}

// mayDefine reports whether a routine of the schema's may create or change a table.
func (c *Catalog) mayDefine(name *tree.Name) bool {
	return slices.ContainsFunc(c.Routines(name), func(routine *Routine) bool {
		return routine.Definition == nil || routine.Definition.MayDefine()
	})
}

// heedRenaming puts in doubt what SQL Server's sp_rename may change.
func (c *Catalog) heedRenaming(call *tree.CallProcedure) {
	if !strings.EqualFold(call.Name.Last().Name, "sp_rename") {
		return
	}
	c.Incomplete = true
	for literal := range tree.All[*tree.Literal](call) {
		for _, part := range NameInText(literal.Value).Parts {
			c.doubtAll(c.tablesMeant(&tree.Name{Parts: []*tree.Ident{part}}), "")
		}
	}
}

func changesOnlyRows(keyword string) bool {
	return dialect.Listed("INSERT REPLACE UPDATE DELETE MERGE COPY COMMENT GRANT REVOKE ANALYZE VACUUM PRAGMA EXPLAIN SHOW DESCRIBE SET USE", keyword)
}

// isInto reports the clause by which a SELECT may make a table.
func isInto(extra *tree.Extra) bool { return strings.Contains(extra.Name, "INTO") }

func (c *Catalog) declare(name string) { c.declared[strings.ToLower(name)] = true }

func (c *Catalog) heedAll(mentions []parser.Mention) {
	for _, m := range mentions {
		c.heed(m, "")
	}
}

// heed takes account of what a text without a tree may define. It returns the tables that this leaves incomplete.
// Doubt is why, if the text is in the schema.
func (c *Catalog) heed(m parser.Mention, doubt string) []*Table {
	switch {
	case m.Verb >= parser.Writes:
	case m.Object == parser.TriggerObject && m.Verb == parser.Creates:
		c.addTrigger(m)
	case m.Object == parser.TriggerObject:
		c.changeTrigger(m)
	case m.Object == parser.TableObject || m.Object == parser.ViewObject:
		return c.heedTable(m, doubt)
	case m.Object == parser.UnknownObject && m.Verb == parser.Creates:
		c.doubtNames(doubt)
	case m.Name == nil:
	case m.Object == parser.RoutineObject:
		c.heedRoutine(m)
	case m.Verb == parser.Creates && m.Object != parser.SchemaObject && m.Object != parser.IndexObject:
		c.declare(m.Name.Last().Name)
	case m.Verb != parser.Creates:
		return c.doubtAll(c.dependents(m), doubt)
	}
	return nil
}

func (c *Catalog) heedTable(m parser.Mention, doubt string) []*Table {
	switch {
	case m.Verb != parser.Creates:
		return c.doubtAll(c.tablesMeant(m.Name), doubt)
	case m.Name == nil:
		c.doubtNames(doubt)
		return nil
	case m.IsAlias && c.Table(m.Name) != nil: // a public synonym of the table itself
		return nil
	}
	table := c.Existing(m.Name)
	if table == nil {
		table = c.newTable(m.Name, false)
	}
	if m.Object == parser.ViewObject || m.IsAlias {
		table = c.change(table, func(table *Table) { table.View = &tree.CreateView{Name: m.Name} })
	}
	return c.doubtAll([]*Table{table}, doubt)
}

// dependents lists the tables that altering or dropping a type, an index or a schema bears on.
func (c *Catalog) dependents(m parser.Mention) []*Table {
	name := m.Name.Last()
	var depends func(*Table) bool
	switch m.Object {
	case parser.TypeObject:
		delete(c.enums, c.key(name))
		delete(c.domains, c.key(name))
		depends = func(table *Table) bool {
			return slices.ContainsFunc(table.Columns, func(column *Column) bool { return column.typeName == c.key(name) })
		}
	case parser.IndexObject:
		depends = func(table *Table) bool {
			return m.Verb == parser.Drops && slices.ContainsFunc(table.Keys, func(key *Key) bool { return c.isKeyCalled(key, name) })
		}
	case parser.SchemaObject:
		depends = func(table *Table) bool {
			return m.Verb == parser.Drops && slices.Contains(table.path[:len(table.path)-1], c.dialect.TableKey(name.Name, name.Quoted()))
		}
	default:
		return nil
	}
	return slices.DeleteFunc(c.tablesMeant(m.On), func(table *Table) bool { return !depends(table) })
}

// tablesMeant returns the table of a name, if there is one. A name that could not be read may mean any.
func (c *Catalog) tablesMeant(name *tree.Name) []*Table {
	if name == nil {
		return c.Tables()
	}
	if table := c.Table(name); table != nil {
		return []*Table{table}
	}
	return nil
}

func (c *Catalog) doubtAll(tables []*Table, doubt string) []*Table {
	for _, table := range tables {
		c.change(table, func(table *Table) { table.Incomplete, table.Doubt = true, cmp.Or(table.Doubt, doubt) })
	}
	return tables
}

// doubtNames notes that there may be tables whose names are not known.
func (c *Catalog) doubtNames(doubt string) { c.Incomplete, c.Doubt = true, cmp.Or(c.Doubt, doubt) }
