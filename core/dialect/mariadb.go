package dialect

import "sqlrehearse/core/types"

var _ = define(Dialect{
	Name:       "mariadb",
	Title:      "MariaDB",
	Measured:   true,
	Lexical:    mysqlLexical("/*!", "/*M!"),
	Names:      mysqlNames,
	Grammar:    mariadbGrammar,
	Vocabulary: mariadbVocabulary,
	Semantics:  mariadbSemantics,
})

var mariadbGrammar = Grammar{
	has: []Feature{
		OnDuplicateKey, Replace, InsertIgnore, InsertSet, InsertWithoutInto, LooseValues, Returning, UpdateJoin, WriteLimit,
		DeleteUsing, DeleteJoin, BareTruncate, LimitComma, Fetch, LoneOffset, SelectOption, StringAlias, WithRollup,
		DistinctSetOperator, RowLock, ValuesSource, JoinWithoutCondition, IndexHint, TimeTravel, Partition, BacktickName,
		NationalString, IntervalNumber, TypeLastConvert, LogicalSymbols, WordOperator, NullSafeEqual, ChainedComparison,
		RegexpOperator, Separator, ProceduralBlock,
	},
	lacks: []Feature{
		CommaPosition, Merge, NullsOrder, FullJoin, PipesConcat,
	},
	mayHave: []Feature{
		UpdateReturning, WithBeforeUpdate, AliasColumns, UnnamedDerived, SpacedCall,
	},
	since:    map[Feature]string{DeleteAlias: "11.6"},
	upsert:   "Write ON DUPLICATE KEY UPDATE column = VALUES(column).",
	rowLimit: "Put LIMIT n at the end of the query.",
	interval: "Write INTERVAL 1 DAY.",
	instead: map[Feature]string{
		PipesConcat: "Write CONCAT(a, b).",
		UpdateFrom:  "Write UPDATE t JOIN u ON ... SET ...",
		ILike:       "Write LIKE, which ignores case under the default collation.",
	},
	tight: mysqlTight + " CUME_DIST DENSE_RANK FIRST_VALUE LAG LEAD NTH_VALUE NTILE PERCENT_RANK RANK",
	reserved: mysqlReserved + `
		CURRENT_ROLE DELETE_DOMAIN_ID DO_DOMAIN_IDS IGNORE_DOMAIN_IDS MASTER_DEMOTE_TO_REPLICA MASTER_DEMOTE_TO_SLAVE
		MASTER_SSL_VERIFY_SERVER_CERT OFFSET PAGE_CHECKSUM PARSE_VCOL_EXPR PORTION REF_SYSTEM_ID RETURNING STATS_AUTO_RECALC
		STATS_PERSISTENT STATS_SAMPLE_PAGES`,
}

var mariadbVocabulary = Vocabulary{
	Types:      typeTable{{"JSON", types.Type{Kind: types.JSON, KeepsText: true}}, {"UUID", plainType(types.UUID)}}.over(mysqlTypes),
	CastLength: -1, Inferred: mysqlInferred, SystemTables: mysqlSystemTables + " SEQ_*", PseudoColumns: "_ROWID ROW_START ROW_END",
	Lacks: mysqlLacks, Ways: mysqlWays,
	Limits: Limits{StatementBytes: Bound{Max: 16 << 20, Error: "error 1153"}, Params: Bound{Max: 65535, Error: "error 1390"}},
}

var mariadbSemantics = mysqlSemantics.with(func(s *Semantics) {
	s.Family = MariaDB
	s.Text.Collation = IgnoresCase | IgnoresAccents | IgnoresTrailingSpaces // utf8mb4_general_ci
	s.Times.CutsFractions = true
	s.Writes.IgnoresColumnReferences = false
	s.Refuses = mariadbRefusals
	s.Errors = new(*mysqlErrors)
	s.Errors[BadJSON] = "Error 4025: The check constraint of the column '{column}' failed: '{value}' is not valid JSON"
	s.Errors[GeneratedColumn] = "Error 1906: The value specified for generated column '{column}' in table '{table}' has been ignored"
	s.JSON = JSONRules{Spaced: true, IsText: true}
	s.Queries.LooseGrouping, s.Queries.DropsInnerOrder, s.Queries.CommonTablesOnce = true, true, false
})
