package parser

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

// storedTableOptions is tableOptions for a table by name, which also keeps the words of T-SQL's hints, and the
// indexes that hints name.
func (p *parser) storedTableOptions(table *tree.Table) {
	first := p.at
	p.tableOptions(&table.Extras)
	for at := first; at < p.at; at++ {
		switch word := p.words[at]; {
		case p.transact && tableHints[word]:
			table.Hints = append(table.Hints, &tree.Ident{At: tree.At{Span: p.tokens[at].Span}, Name: word})
		case word == "INDEX" || word == "KEY":
			table.Indexes = append(table.Indexes, p.hintedIndexes(at)...)
		}
	}
}

// hintedIndexes returns the names in INDEX (a, b), INDEX FOR JOIN (a) or INDEX = a, which have been passed over.
func (p *parser) hintedIndexes(keyword int) []*tree.Ident {
	var names []*tree.Ident
	isListed := false
	for at := keyword + 1; at < p.at && p.words[at] != ")" && (isListed || p.words[at] != ","); at++ {
		isListed = isListed || p.words[at] == "("
		if token := p.tokens[at]; isName(token) && (isListed || p.words[at-1] == "=") {
			names = append(names, &tree.Ident{At: tree.At{Span: token.Span}, Name: token.Value})
		}
	}
	return names
}

// tableOptions reads the hints and clauses that follow a table or its alias.
func (p *parser) tableOptions(extras *[]*tree.Extra) {
	for {
		start := p.start()
		name, feature := p.tableOption()
		if name == "" {
			return
		}
		p.use(feature, start)
		extra := p.extra(name, start)
		extra.IsHint = feature == dialect.TableHint || feature == dialect.IndexHint
		*extras = append(*extras, extra)
	}
}

func (p *parser) tableOption() (string, dialect.Feature) {
	switch {
	case p.is("WITH", "(") && !p.has(dialect.LateralView) || p.transact && p.is("(") && tableHints[p.wordAt(1)]:
		p.accept("WITH")
		p.skipGroup()
		return "table hint", dialect.TableHint
	case p.isAny("USE", "FORCE", "IGNORE") && (p.wordAt(1) == "INDEX" || p.wordAt(1) == "KEY"):
		p.skipUntil("(")
		p.skipGroup()
		return "index hint", dialect.IndexHint
	case p.accept("INDEXED", "BY"):
		p.ident()
		return "index hint", dialect.IndexHint
	case p.accept("NOT", "INDEXED"):
		return "index hint", dialect.IndexHint
	case p.is("PARTITION", "(") || p.is("SUBPARTITION", "(") || p.is("PARTITION", "FOR", "("):
		p.skipUntil("(")
		p.skipGroup()
		return "PARTITION", dialect.Partition
	case p.isAny("TABLESAMPLE", "SAMPLE") && (p.wordAt(1) == "(" || p.wordAt(2) == "(" && !endsValue[p.wordAt(1)]):
		p.skipUntil("(")
		if p.skipGroup(); p.acceptAny("REPEATABLE", "SEED") != "" {
			p.skipGroup()
		}
		return "a sample", dialect.Sampling
	case p.isAny("AT", "BEFORE", "CHANGES", "END") && p.wordAt(1) == "(" && p.wordAt(3) == "=>":
		p.next()
		p.skipGroup()
		return "time travel", dialect.TimeTravel
	case p.timeTravel():
		return "time travel", dialect.TimeTravel
	case p.is("AT") && p.has(dialect.SimilarTo) && p.has(dialect.Top) && p.peek(1).Kind == lexer.Word: // Redshift's position in an array
		p.at += 2
		return "AT", dialect.Subscript
	}
	return "", ""
}

func (p *parser) timeTravel() bool {
	switch {
	case p.accept("FOR", "SYSTEM_TIME", "ALL"):
	case p.accept("FOR", "SYSTEM_TIME", "CONTAINED", "IN"):
		p.skipGroup()
	case p.accept("FOR", "SYSTEM_TIME", "FROM") || p.accept("FOR", "SYSTEM_TIME", "BETWEEN"):
		p.operand()
		p.expectAny("TO", "AND")
		p.operand()
	case p.accept("AS", "OF", "TIMESTAMP") || p.accept("AS", "OF", "SCN") || p.accept("FOR", "SYSTEM_TIME", "AS", "OF") ||
		p.accept("FOR", "SYSTEM", "TIME", "AS", "OF") || p.accept("TIMESTAMP", "AS", "OF") || p.accept("VERSION", "AS", "OF"):
		p.operand()
	default:
		return false
	}
	return true
}
