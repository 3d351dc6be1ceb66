package project

import (
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/text"
)

// Joined is one list of Celigo's documents, for the page, which holds one config.
type Joined struct {
	Config string
	// IsAddition is set if the files belong with the present config. Config then holds that too.
	IsAddition      bool
	Added, Replaced []string // the names of documents
	Flow            string   // the ID of a new flow to start with, if the list has several
	Flows           int
	// HasConnection is set if one came in. It is kept without its host, user and secrets.
	HasConnection bool
	// TellsDialect is set if every step now has its connection, and all of those are of one kind.
	TellsDialect bool
	Used         []*File
}

// joiner holds the documents of the present config, and those that come in.
type joiner struct {
	account
	config            holder
	incoming, earlier []*document
}

func newJoiner(config string, files []*File) *joiner {
	r := &reader{companions: companions{}}
	for _, file := range files {
		if !isCompanionFile(file) {
			r.sort(file)
		}
	}
	j := &joiner{account: r.account, incoming: r.account.documents()}
	if j.config = holderOf(config); !j.config.isPlain {
		j.config.documents = nil
	}
	j.hold(j.config)
	return j
}

func holderOf(config string) holder {
	values, _ := valuesIn(config) // what cannot be read holds no documents
	return newHolder(&File{Text: config}, values)
}

// Join adds the documents in some files to the present config or, if they do not belong with it, makes a list of their own.
// A flow also takes the steps that it lacks from earlier configs. Join returns nil if there is nothing to add and no step.
func Join(config string, files []*File, earlier []string) *Joined {
	j := newJoiner(config, files)
	j.attachScripts()
	for _, other := range earlier {
		j.earlier = append(j.earlier, holderOf(other).documents...)
	}
	leads := j.leads()
	if j.isRelated(leads) {
		return j.extend(leads)
	}
	if len(leads) == 0 {
		return nil
	}
	j.earlier, j.config.documents = append(j.config.documents, j.earlier...), nil
	documents := j.withAllNeeded(leads)
	joined := j.describe(documents, documents)
	if h := j.holders[0]; len(joined.Used) == 1 && joined.Used[0] == h.File && h.isPlain && h.holdsAll(documents) {
		joined.Config, joined.HasConnection = h.Text, false
		return joined
	}
	var written []string
	for _, d := range documents {
		written = append(written, d.forPage())
	}
	joined.Config = "[\n" + strings.Join(written, ",\n") + "\n]"
	return joined
}

func (h holder) holdsAll(documents []*document) bool {
	return !slices.ContainsFunc(documents, func(d *document) bool { return d.file != h.File })
}

// leads returns the flows and steps that come in. Of a folder or an archive, those are only the ones with SQL.
func (j *joiner) leads() []*document {
	var flows, steps []*document
	isTaken := map[string]bool{}
	for _, d := range j.incoming {
		isNamed := d.file.Role == Named
		switch {
		case isTaken[d.id]:
			continue
		case d.isFlow() && (isNamed || j.mayUseDatabase(j.withNeeded(d))):
			flows = append(flows, d)
		case d.sendsSQL(), d.isStep() && isNamed:
			steps = append(steps, d)
		}
		isTaken[d.id] = d.id != ""
	}
	return append(flows, steps...)
}

// isRelated goes by flows and steps if there are any, since unrelated steps share connections and scripts.
func (j *joiner) isRelated(leads []*document) bool {
	isPresent, isAskedFor := map[string]bool{}, map[string]bool{}
	for _, d := range j.config.documents {
		isPresent[d.id] = d.id != ""
		for _, to := range d.references() {
			isAskedFor[to.id] = true
		}
	}
	hasCodeFor := func(id string) bool { return isAskedFor[id] && slices.ContainsFunc(j.byID[id], (*document).hasFile) }
	bearsOnPresent := func(d *document) bool {
		usesPresentStep := func(to reference) bool { return to.isOfStep() && isPresent[to.id] }
		return isPresent[d.id] || isAskedFor[d.id] || d.isFlow() && slices.ContainsFunc(d.references(), usesPresentStep)
	}
	if len(leads) > 0 {
		isMissingStep := func(d *document) bool { return d.isStep() && isAskedFor[d.id] && !isPresent[d.id] }
		return slices.ContainsFunc(leads, bearsOnPresent) || slices.ContainsFunc(j.incoming, isMissingStep)
	}
	for id := range isAskedFor {
		if hasCodeFor(id) {
			return true
		}
	}
	return slices.ContainsFunc(j.incoming, bearsOnPresent)
}

// newest returns the copy of a document that came last, or nil.
func (j *joiner) newest(id string, from *File) *document {
	if id == "" {
		return nil
	}
	copies := j.byID[id]
	isPresent := func(d *document) bool { return d.file == j.config.File }
	if incoming := slices.DeleteFunc(slices.Clone(copies), isPresent); len(incoming) > 0 {
		return nearest(incoming, from)
	}
	if len(copies) > 0 {
		return copies[0]
	}
	if at := slices.IndexFunc(j.earlier, func(d *document) bool { return d.id == id }); at >= 0 {
		return j.earlier[at]
	}
	return nil
}

func (j *joiner) withAllNeeded(documents []*document) []*document {
	return j.closure(documents, j.newest)
}

// extend edits the present list, so that all else in it stays as it was written.
func (j *joiner) extend(leads []*document) *Joined {
	var kept, changed []*document
	var edits []text.Edit
	isPresent := map[string]bool{}
	for _, d := range j.config.documents {
		next := d
		if d.id != "" {
			next, isPresent[d.id] = j.newest(d.id, d.file), true
		}
		if next.file != d.file || next.hasFile() {
			changed, edits = append(changed, next), append(edits, text.Edit{Span: d.Span(), Text: next.forPage()})
		}
		kept = append(kept, next)
	}
	leads = slices.DeleteFunc(leads, func(d *document) bool { return isPresent[d.id] })
	all := j.withAllNeeded(slices.Concat(kept, leads))
	added := all[len(kept):]
	joined := j.describe(all, added)
	joined.IsAddition = true
	for _, d := range changed {
		joined.Replaced = append(joined.Replaced, d.name())
		joined.note(d)
	}
	config, _ := text.Apply(j.config.Text, append(edits, j.config.appending(added)...)) // the documents do not overlap
	joined.Config = withoutDocuments(config, orphans(j.config.documents, all))
	return joined
}

// appending returns the edits that put documents after the holder's own.
func (h holder) appending(documents []*document) []text.Edit {
	if len(documents) == 0 {
		return nil
	}
	var more strings.Builder
	for _, d := range documents {
		more.WriteString(",\n" + d.forPage())
	}
	at := func(offset int) text.Span { return text.Span{Start: offset, End: offset} }
	last := h.documents[len(h.documents)-1].Span()
	if h.isList {
		return []text.Edit{{Span: at(last.End), Text: more.String()}}
	}
	return []text.Edit{{Span: at(last.Start), Text: "[\n"}, {Span: at(last.End), Text: more.String() + "\n]"}}
}

// orphans returns the IDs of the steps that a flow used, and that none uses now. Left in, they would be rehearsed alone.
func orphans(before, after []*document) []string {
	stepsOf := func(documents []*document) (ids []string) {
		for _, d := range documents {
			for _, to := range d.references() {
				if d.isFlow() && to.isOfStep() {
					ids = append(ids, to.id)
				}
			}
		}
		return ids
	}
	used := stepsOf(after)
	return slices.DeleteFunc(stepsOf(before), func(id string) bool { return slices.Contains(used, id) })
}

func withoutDocuments(config string, ids []string) string {
	for _, id := range ids {
		values, _ := valuesIn(config) // it was written here
		at := slices.IndexFunc(values[0].Items(), func(item *data.Value) bool { return item.Get("_id").Text() == id })
		if at >= 0 && values[0].Kind() == data.Array {
			config = data.Patch(config, values[0], platform.PathTo(at), nil)
		}
	}
	return config
}

func (j *joiner) describe(all, added []*document) *Joined {
	joined := &Joined{}
	for _, d := range added {
		joined.Added = append(joined.Added, d.name())
		joined.note(d)
	}
	flows := slices.DeleteFunc(slices.Clone(all), func(d *document) bool { return !d.isFlow() })
	isWorthStarting := func(d *document) bool {
		return slices.Contains(added, d) && j.mayUseDatabase(j.withAllNeeded([]*document{d}))
	}
	if at := slices.IndexFunc(flows, isWorthStarting); at >= 0 && len(flows) > 1 {
		joined.Flow = flows[at].id
	}
	joined.Flows = len(flows)
	kinds := map[string]bool{}
	for _, d := range all {
		if d.sendsSQL() {
			kinds[connectionIn(all, d).databaseKind()] = true
		}
	}
	joined.TellsDialect = joined.HasConnection && len(kinds) == 1 && !kinds[""]
	return joined
}

func (joined *Joined) note(d *document) {
	joined.HasConnection = joined.HasConnection || d.isConnection()
	for _, file := range []*File{d.file, d.script} {
		if file != nil && !slices.Contains(joined.Used, file) {
			joined.Used = append(joined.Used, file)
		}
	}
}

// keptOfConnection is all that a rehearsal reads of one.
var keptOfConnection = []string{
	"_id", "name", "type", "_agentId", "settings",
	"rdbms.type", "rdbms.database", "rdbms.snowflake.schema", "rdbms.bigquery.dataset",
	"jdbc.type", "jdbc.database", "jdbc.snowflake.schema", "jdbc.bigquery.dataset",
}

// forPage writes a document for the list.
func (d *document) forPage() string {
	if !d.isConnection() {
		var out patchwork
		d.writeTo(&out)
		return out.text()
	}
	kept := data.NewObject()
	for _, name := range keptOfConnection {
		var path data.Path
		for key := range strings.SplitSeq(name, ".") {
			path = append(path, platform.PathTo(key)...)
		}
		if value := d.Follow(path); !value.Absent() {
			kept = kept.With(path, value)
		}
	}
	return data.Pretty(kept, "  ")
}

// Hook is a script that a step or a flow calls.
type Hook struct{ ScriptID, Caller string }

// HooksFor returns the scripts of a config that some JavaScript may be, because it defines the functions that are called.
func HooksFor(config, code string) []Hook {
	j := newJoiner(config, nil)
	var hooks []Hook
	for _, id := range j.scriptsThatFit(&File{Text: code, Role: Named}) {
		calls := func(d *document) bool {
			return slices.ContainsFunc(d.references(), func(to reference) bool { return to.id == id })
		}
		caller := j.config.documents[slices.IndexFunc(j.config.documents, calls)]
		hooks = append(hooks, Hook{ScriptID: id, Caller: caller.name()})
	}
	return hooks
}
