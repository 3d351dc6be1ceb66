import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Editor } from "../editor/Editor";
import { Graph } from "../graph/Graph";
import { narrowTo } from "../graph/narrow";
import { StepHeading } from "../graph/StepHeading";
import {
  chooseStatement,
  chosenStatement,
  isBlank,
  isCurrent,
  lastRun,
  outcome,
  refusal,
  shownStep,
} from "../state/rehearsal";
import { dialog } from "../ui/Dialog";
import { Pane } from "../ui/Pane";
import { useLasting } from "../ui/useLasting";
import { Compare } from "./Compare";
import { Connections } from "./Connections";
import { Console } from "./Console";
import { Pinned } from "./Expectation";
import { Findings } from "./Findings";
import { RunResults } from "./RunResults";
import { Statements } from "./Statements";
import { RowsTable } from "./Tables";

export function Results() {
  const chosen = useSignal("result");
  return (
    <Pane
      label="Results"
      class="results"
      chosen={chosen.value}
      choose={(name) => {
        chosen.value = name;
      }}
      tabs={[
        { name: "result", label: "Result", content: isBlank.value ? <Welcome /> : <Rehearsal /> },
        { name: "compare", label: "Compare databases", content: chosen.value === "compare" && <Compare /> },
        { name: "connections", label: "Your database", content: <Connections /> },
      ]}
    />
  );
}

function Welcome() {
  const browse = () => {
    dialog.value = "gallery";
  };
  return (
    <div class="sheet welcome">
      <ol>
        <li>Paste the step's config, or only its SQL.</li>
        <li>Paste a few records. Table definitions are optional.</li>
        <li>See the SQL that is sent, what the database would store, and the fix.</li>
      </ol>
      <p>
        <button type="button" onClick={browse}>
          Find an example by its error message
        </button>
      </p>
    </div>
  );
}

/** It alone follows the draft, so that a key redraws nothing inside it. */
function Sheet({ children }: { children: ComponentChildren }) {
  const isOverdue = useLasting(!isCurrent.value);
  return <div class={isOverdue || refusal.value ? "sheet stale" : "sheet"}>{children}</div>;
}

function Rehearsal() {
  const shown = outcome.value;
  const step = shownStep.value;
  const last = lastRun.value?.report;
  // While the user types, the last run's tables stay as they are drawn.
  const ran = useMemo(() => last && step && narrowTo(last, step), [last, step?.id]);
  const tables = useMemo(() => ran && <RunResults report={ran} />, [ran]);
  const staleClass = useLasting(last !== shown?.report) ? "stale" : "";
  if (!shown || !step) return <Pinned report={undefined} />;
  const { page, engine, scenario, now } = shown;
  const report = narrowTo(shown.report, step);
  return (
    <Sheet>
      {report.steps.length > 1 && (
        <>
          <Graph report={shown.report} shown={step} />
          <StepHeading report={report} step={step} />
        </>
      )}
      <Findings report={report} config={scenario.config ?? ""} isLive />
      <Console step={step} namesRuns={report.runs.length > 1} />
      <Statements
        report={report}
        page={page}
        chosen={chosenStatement.value}
        choose={chooseStatement}
        wholeText={(index) => engine.call("sql", scenario, { now, step: step.id, index })}
      />
      {tables && <div class={staleClass}>{tables}</div>}
      <section aria-label="Verify">
        <h2>Ask the tables</h2>
        <div class="boxed">
          <Editor field="verify" label="Verify query" hint="A SELECT to run after the last run" language="sql" />
        </div>
        {ran?.verify && (
          <div class={staleClass}>
            <RowsTable label="Result of the verify query" {...ran.verify} />
          </div>
        )}
      </section>
      <Pinned report={ran} />
    </Sheet>
  );
}
