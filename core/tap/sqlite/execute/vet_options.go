package execute

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
)

// The parser takes every database's options of a table, for the sake of dumps. A step's own definition is held to its
// database's words: all of them where a server has been compared, and elsewhere against the others' best-known ones.

const (
	standardOptions = `CREATE TEMPORARY TABLE IF NOT EXISTS LIKE NULL DEFAULT CONSTRAINT PRIMARY KEY UNIQUE CHECK FOREIGN REFERENCES
		ON DELETE UPDATE CASCADE RESTRICT SET NO ACTION MATCH FULL SIMPLE GENERATED ALWAYS AS STORED COLLATE PARTITION BY RANGE LIST VALUES IN`
	postgresOptions = `TEMP UNLOGGED GLOBAL LOCAL INCLUDING ALL DEFAULTS CONSTRAINTS INDEXES IDENTITY INHERITS INHERIT DEFERRABLE INITIALLY
		DEFERRED IMMEDIATE NULLS DISTINCT OF FOR FROM TO MINVALUE MAXVALUE COMMIT DROP PRESERVE ROWS WITH DATA C POSIX`
	mysqlOptions = `FIRST AFTER INDEX ASC DESC USING BTREE HASH AUTO_INCREMENT COMMENT VIRTUAL INVISIBLE BINARY ENGINE INNODB MYISAM MEMORY
		ROW_FORMAT DYNAMIC COMPACT COMPRESSED LESS THAN MAXVALUE COLUMNS CHARACTER CHARSET ` + mysqlCharsets
	mysqlCharsets = `UTF8 UTF8MB3 UTF8MB4 LATIN1 ASCII UTF8_BIN UTF8_GENERAL_CI UTF8_UNICODE_CI UTF8MB3_BIN UTF8MB3_GENERAL_CI
		UTF8MB3_UNICODE_CI UTF8MB4_BIN UTF8MB4_GENERAL_CI UTF8MB4_UNICODE_CI UTF8MB4_UNICODE_520_CI LATIN1_BIN LATIN1_SWEDISH_CI
		LATIN1_GENERAL_CI LATIN1_GENERAL_CS ASCII_BIN ASCII_GENERAL_CI`
)

var ownOptions = map[dialect.Family]string{
	dialect.Postgres: postgresOptions,
	dialect.MySQL:    mysqlOptions + " VISIBLE ENFORCED UTF8MB4_0900_AI_CI UTF8MB4_0900_AS_CI UTF8MB4_0900_AS_CS UTF8MB4_0900_BIN",
	dialect.MariaDB:  mysqlOptions + " OR REPLACE PERSISTENT IGNORED ARIA UTF8MB4_UCA1400_* UTF8MB4_NOPAD_BIN UTF8MB4_GENERAL_NOPAD_CI",
}

// bestKnownOptions lists words with the other databases that have them.
var bestKnownOptions = map[string]dialect.Family{
	"ENGINE": 0, "CHARSET": 0, "AUTO_INCREMENT": 0, "ROW_FORMAT": 0,
	"AUTOINCREMENT": dialect.Snowflake,
	"COMMENT":       dialect.Snowflake | dialect.Spark,
	"ENCODE":        dialect.Redshift, "DISTKEY": dialect.Redshift, "SORTKEY": dialect.Redshift, "DISTSTYLE": dialect.Redshift,
	"CLUSTERED": dialect.Transact | dialect.Spark, "NONCLUSTERED": dialect.Transact,
	"TBLPROPERTIES": dialect.Spark,
}

// vetOptions gives up on a new table's definition where its database may refuse a word or a type.
func (b *batch) vetOptions(node *tree.CreateTable) {
	parts := append(partitionParts(node), node)
	for _, index := range node.Indexes {
		parts = append(parts, index)
	}
	b.requireOwnWords(node.Span, parts...)
	if b.Follows(dialect.Postgres | mysql) {
		b.requireUnderstood(node)
	}
}

// vetAddedOptions does the same for the columns that a table gains.
func (b *batch) vetAddedOptions(node *tree.AlterTable) {
	for _, column := range node.Add {
		parts := []tree.Node{node}
		if column.After != nil {
			parts = append(parts, column.After)
		}
		b.requireOwnWords(column.Span, parts...)
		if b.Follows(dialect.Postgres | mysql) {
			b.requireOwnType(column)
		}
	}
}

// requireOwnWords looks at the words of a span that are in no name, type or expression of some trees.
func (b *batch) requireOwnWords(span text.Span, parts ...tree.Node) {
	own, isCompared := ownOptions[b.Family]
	isRead := b.readTokens(parts)
	for _, token := range b.script.TokensIn(span) {
		owners, isKnown := bestKnownOptions[strings.ToUpper(token.Value)]
		switch {
		case token.Kind != lexer.Word || isRead[token.Span.Start]:
		case isCompared && !dialect.Listed(standardOptions, token.Value) && !dialect.Listed(own, token.Value):
			b.giveUpAt(token.Span)
		case !isCompared && isKnown && !b.Follows(owners):
			b.giveUpAt(token.Span)
		}
	}
}

// readTokens returns where the tokens of names, types and expressions start.
func (b *batch) readTokens(parts []tree.Node) map[int]bool {
	isRead := map[int]bool{}
	mark := func(node tree.Node) bool {
		switch node.(type) {
		case *tree.Extra:
		case *tree.Ident, *tree.Type, *tree.Query, *tree.Identity, tree.Expr:
			for _, token := range b.script.TokensIn(node.Bounds()) {
				isRead[token.Span.Start] = true
			}
			return false
		}
		return true
	}
	for _, part := range parts {
		tree.Inspect(part, mark)
	}
	return isRead
}

func partitionParts(node *tree.CreateTable) (parts []tree.Node) {
	var partitions []*tree.Partition
	if node.PartitionOf != nil {
		partitions = append(partitions, node.PartitionOf)
	}
	if node.PartitionBy != nil {
		partitions = append(partitions, node.PartitionBy.Partitions...)
		for _, key := range node.PartitionBy.Keys {
			parts = append(parts, key)
		}
	}
	for _, partition := range partitions {
		if partition.Table != nil {
			parts = append(parts, partition.Table)
		}
		for _, bound := range slices.Concat(partition.From, partition.To, partition.In) {
			if bound != nil {
				parts = append(parts, bound)
			}
		}
	}
	return parts
}

func (b *batch) giveUpAt(span text.Span) {
	panic(fault.Unsure("%s is not understood in this place.", text.Excerpt(span.Of(b.script.SQL))).At(span))
}

// requireUnderstood gives up on what the parser passes over for the sake of dumps, and a server may well refuse.
func (b *batch) requireUnderstood(node *tree.CreateTable) {
	for _, extra := range node.Extras {
		first := lexer.Lex(extra.Span.Of(b.script.SQL), b.Dialect)[0]
		isOption := first.Kind == lexer.Word && dialect.Listed("ENGINE DEFAULT COMMENT ROW_FORMAT PARTITION ON", first.Value)
		if extra.Name == "table options" && (!isOption || first.Is("ON") && !node.Temporary) {
			b.giveUpAt(extra.Span)
		}
	}
	for _, column := range node.Columns {
		if node.PartitionOf == nil {
			b.requireOwnType(column)
		}
	}
	for _, constraint := range node.Constraints {
		if constraint.NullsClash || constraint.Expressions != nil || len(constraint.Extras) > 0 && !constraint.Extras[0].IsHint {
			b.giveUpAt(constraint.Span)
		}
	}
	for _, index := range node.Indexes {
		if index.NotEnforced && b.Follows(dialect.MariaDB) && b.saysInvisible(node, index) {
			b.giveUpAt(index.Span)
		}
	}
	if !suitsCharset(node.Collation, node.Charset) {
		b.giveUpAt(node.Name.Span)
	}
}

func (b *batch) saysInvisible(node *tree.CreateTable, index *tree.Constraint) bool {
	return b.script.TokensIn(text.Span{Start: index.Span.End, End: node.Span.End})[0].Is("INVISIBLE")
}

func (b *batch) requireOwnType(column *tree.ColumnDef) {
	if !b.isOwnType(column.Type) || !suitsCharset(column.Collation, column.Type.Charset) {
		b.giveUpAt(column.Span)
	}
}

func (b *batch) isOwnType(written *tree.Type) bool {
	t := b.Store.Catalog.TypeOf(written)
	switch {
	case t.Kind <= types.Any:
		return false
	case b.Follows(dialect.Postgres):
		takesSize := t.Kind != types.Integer && t.Kind != types.Boolean && t.Kind != types.Date && t.Kind != types.Binary && t.Name != "TEXT"
		return !written.Unsigned && !written.ZeroFilled && written.Charset == "" && (takesSize || written.Args == nil)
	}
	return written.Charset == "" || dialect.Listed(mysqlCharsets+" BINARY", written.Charset)
}

// suitsCharset is true too if either is not given.
func suitsCharset(collation, charset string) bool {
	own, _, _ := strings.Cut(strings.ToLower(collation), "_")
	return collation == "" || charset == "" || strings.TrimSuffix(own, "mb3") == strings.TrimSuffix(strings.ToLower(charset), "mb3")
}
