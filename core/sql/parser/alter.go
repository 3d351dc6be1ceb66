package parser

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/tree"
)

func (p *parser) alter() tree.Statement {
	start := p.start()
	if p.wordAt(1) == "SESSION" {
		return p.other(tree.Session)
	}
	if !p.accept("ALTER", "TABLE") {
		return p.otherDefinition()
	}
	alter := &tree.AlterTable{IfExists: p.accept("IF", "EXISTS")}
	p.accept("ONLY")
	alter.Name = p.tableName()
	_ = p.accept("WITH", "CHECK") || p.accept("WITH", "NOCHECK")
	for p.alteration(alter); p.accept(","); {
		if p.transact && !p.isAny("ADD", "DROP", "ALTER") && len(alter.Actions) == 0 {
			p.addition(alter)
		} else {
			p.alteration(alter)
		}
	}
	// Oracle and Db2 put no comma between actions.
	for !p.transact && p.isAny("ADD", "ALTER", "MODIFY") && !p.atStatementEnd() {
		p.alteration(alter)
	}
	alter.At = p.from(start)
	return alter
}

func (p *parser) alteration(alter *tree.AlterTable) {
	start, word := p.start(), p.word()
	if action := p.tableAction(); action != nil {
		action.At = p.from(start)
		alter.Actions = append(alter.Actions, action)
		return
	}
	switch {
	case p.accept("VALIDATE", "CONSTRAINT"):
		name := p.anyIdent()
		alter.Actions = append(alter.Actions, &tree.TableAction{At: p.from(start), Kind: tree.EnableConstraint, Name: name})
	case p.atHarmlessAlteration():
		p.next()
		p.skipAlteration()
	case p.is("PARTITION", "BY", "RANGE") || p.is("PARTITION", "BY", "LIST"):
		alter.PartitionBy = p.partitioning()
	case p.accept("ADD"):
		if !p.accept("(") {
			p.addition(alter)
			return
		}
		for p.addition(alter); p.accept(","); {
			p.addition(alter)
		}
		p.closeList()
	case p.accept("MODIFY", "("):
		for p.columnChange(alter, word); p.accept(","); {
			p.columnChange(alter, word)
		}
		p.closeList()
	case p.isAny("ALTER", "MODIFY", "CHANGE") && p.wordAt(1) != "(" && p.wordAt(1) != "CONSTRAINT":
		p.next()
		p.accept("COLUMN")
		p.columnChange(alter, word)
	default:
		p.next()
		p.skipAlteration()
		alter.Extras = append(alter.Extras, p.extra(word, start))
	}
}

// atHarmlessAlteration tells an action that bears on no statement's result: an owner, storage, a comment.
func (p *parser) atHarmlessAlteration() bool {
	next := p.wordAt(1)
	switch p.word() {
	case "SET":
		return dialect.Listed("( TBLPROPERTIES TABLESPACE OPTIONS TAG TAGS COMMENT LOGGED UNLOGGED WITHOUT CHANGE_TRACKING DATA_RETENTION*", next)
	case "ENABLE", "DISABLE":
		return dialect.Listed("KEYS ROW CHANGE_TRACKING", next)
	case "ALTER":
		setting := 2
		if next == "COLUMN" {
			setting++
		}
		return dialect.Listed("SORTKEY DISTKEY DISTSTYLE", next) || p.wordAt(setting) == "COMMENT" ||
			p.wordAt(setting) == "SET" && dialect.Listed("STATISTICS STORAGE COMPRESSION OPTIONS TAG TAGS (", p.wordAt(setting+1))
	}
	return dialect.Listed(`OWNER CLUSTER REPLICA COMMENT FORCE ENGINE ALGORITHM LOCK ROW_FORMAT REBUILD MOVE LOGGING NOLOGGING
		PARALLEL NOPARALLEL CACHE NOCACHE COMPRESS NOCOMPRESS PCTFREE VOLATILE DATA APPEND LOCKSIZE`, p.word()) && next != "FROM"
}

// tableAction reads an action that has a node of its own, or returns nil.
func (p *parser) tableAction() *tree.TableAction {
	enables := p.isAny("ENABLE", "CHECK")
	switch {
	case p.accept("DROP", "CONSTRAINT") || p.accept("DROP", "FOREIGN", "KEY") || p.accept("DROP", "CHECK"):
		return p.dropAction(tree.DropConstraint)
	case p.accept("DROP", "INDEX") || p.accept("DROP", "KEY"):
		return p.dropAction(tree.DropIndex)
	case p.accept("DROP", "PRIMARY", "KEY"):
		return &tree.TableAction{Kind: tree.DropPrimaryKey}
	case p.accept("DROP", "COLUMN"):
		return p.dropAction(tree.DropColumn)
	case p.isAny("ENABLE", "DISABLE", "CHECK", "NOCHECK") && p.wordAt(1) == "CONSTRAINT":
		p.at += 2
		if enables {
			return &tree.TableAction{Kind: tree.EnableConstraint, Name: p.nameOrAll()}
		}
		return &tree.TableAction{Kind: tree.DisableConstraint, Name: p.nameOrAll()}
	case p.isAny("ENABLE", "DISABLE") && p.wordAt(1) == "TRIGGER":
		p.at += 2
		if enables {
			return &tree.TableAction{Kind: tree.EnableTrigger, Name: p.nameOrAll()}
		}
		return &tree.TableAction{Kind: tree.DisableTrigger, Name: p.nameOrAll()}
	case p.accept("RENAME", "COLUMN"):
		action := &tree.TableAction{Kind: tree.RenameColumn, Name: p.anyIdent()}
		p.expect("TO")
		action.NewName = p.anyIdent()
		return action
	case p.wordAt(3) != "." && p.accept("RENAME", "TO"):
		return &tree.TableAction{Kind: tree.RenameTable, NewName: p.anyIdent()}
	case p.accept("ATTACH", "PARTITION"):
		partition := &tree.Partition{Table: p.tableName()}
		p.partitionBound(partition)
		return &tree.TableAction{Kind: tree.AttachPartition, Partition: partition}
	case p.accept("AUTO_INCREMENT"):
		p.accept("=")
		return &tree.TableAction{Kind: tree.RestartIdentity, Number: p.integer()}
	}
	return nil
}

func (p *parser) dropAction(kind tree.ActionKind) *tree.TableAction {
	action := &tree.TableAction{Kind: kind, IfExists: p.accept("IF", "EXISTS")}
	action.Name = p.anyIdent()
	p.acceptAny("CASCADE", "RESTRICT")
	return action
}

func (p *parser) nameOrAll() *tree.Ident {
	if p.acceptAny("ALL", "USER") != "" {
		return nil
	}
	return p.anyIdent()
}

func (p *parser) skipAlteration() {
	for !p.is(",") && !p.atStatementEnd() && !p.atNextInBatch() {
		p.skipItem()
	}
}

func (p *parser) addition(alter *tree.AlterTable) {
	start := p.start()
	if p.is("CONSTRAINT") && p.wordAt(2) == "DEFAULT" {
		p.at += 2
	}
	switch {
	case p.transact && p.accept("DEFAULT"):
		change := &tree.ColumnChange{Default: p.operand()}
		p.expect("FOR")
		change.Column = p.ident()
		p.accept("WITH", "VALUES")
		change.At = p.from(start)
		alter.Changes = append(alter.Changes, change)
	case p.atConstraint():
		alter.Constraints = append(alter.Constraints, p.tableConstraint())
	case p.atIndex():
		alter.Indexes = p.plainIndex(alter.Indexes)
		p.skipAlteration()
	default:
		p.accept("COLUMN")
		p.accept("IF", "NOT", "EXISTS")
		alter.Add = append(alter.Add, p.columnDefinition(&alter.Constraints))
	}
}

func (p *parser) columnChange(alter *tree.AlterTable, action string) {
	start := p.start()
	change := &tree.ColumnChange{Column: p.ident()}
	switch {
	case p.accept("SET", "DEFAULT"):
		change.Default = p.expr()
	case p.accept("DROP", "DEFAULT"):
		change.DropDefault = true
	case p.accept("SET", "NOT", "NULL") || action == "MODIFY" && p.accept("NOT", "NULL"):
		p.accept("ENABLE")
		change.SetNotNull = true
	case p.accept("DROP", "NOT", "NULL"):
		change.DropNotNull = true
	case p.accept("TYPE") || p.accept("SET", "DATA", "TYPE"):
		change.Type = p.dataType()
	case p.accept("RESTART", "WITH"):
		alter.Actions = append(alter.Actions, &tree.TableAction{Kind: tree.RestartIdentity, Number: p.integer()})
	case p.transact && p.isAny("ADD", "DROP") && dialect.Listed("MASKED ROWGUIDCOL PERSISTED SPARSE", p.wordAt(1)):
		p.skipAlteration()
	case p.accept("ADD"):
		column := &tree.ColumnDef{}
		p.generated(column)
		change.Identity = column.Identity
	case action == "ALTER" && !p.transact:
		p.unexpected("SET, DROP or TYPE")
	default:
		if action != "CHANGE" {
			p.at--
		}
		change.Redefine = p.columnDefinition(&alter.Constraints)
	}
	change.At = p.from(start)
	alter.Changes = append(alter.Changes, change)
}
