import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { checker, runner } from "../engine/engine";
import type { Problem, Report } from "../engine/report";
import { overruling } from "../state/connections";
import { draft, setField } from "../state/draft";
import { fixCount } from "../state/fixes";
import { reveal } from "../state/pointer";
import { isFromPostgres, isRunningOnPostgres } from "../state/postgres";
import {
  catalog,
  isBlank,
  isCurrent,
  outcome,
  refusal,
  rehearseDraft,
  runRefusal,
  stop,
  titleOf,
} from "../state/rehearsal";
import { Icon, type IconName } from "../ui/Icon";
import { useLasting } from "../ui/useLasting";
import { count, verdictWords } from "../ui/words";
import { OfferOfPostgres, RanOnPostgres, RunningOnPostgres } from "./Postgres";

/** The answer in one sentence, or why there is none yet. */
export function Verdict() {
  const real = overruling.value;
  const report = real?.report ?? outcome.value?.report;
  const problem = refusal.value?.problem;
  const section = useRef<HTMLElement>(null);
  const fixes = fixCount.value;
  // The button that was pressed is about to go, and on a phone it stands far below.
  useEffect(() => {
    if (fixes === 0) return;
    section.current?.scrollIntoView({ block: "nearest" });
    if (!document.activeElement?.closest(".cm-editor")) section.current?.focus({ preventScroll: true });
  }, [fixes]);
  const isOutdated = useLasting(Boolean(report) && !problem && !isCurrent.value);
  return (
    <section
      ref={section}
      tabIndex={-1}
      class={`verdict is-${problem || !report ? "none" : report.verdict} ${isOutdated ? "stale" : ""}`}
      aria-label="Verdict"
      data-stage={problem ? "refused" : isCurrent.value && !isRunningOnPostgres.value ? report?.stage : "pending"}
    >
      {problem ? (
        <Refused problem={problem} />
      ) : real ? (
        <RealAnswer {...real} />
      ) : report ? (
        <Answer report={report} />
      ) : (
        <Waiting />
      )}
    </section>
  );
}

function Line(props: { icon: IconName; title: string; text: string; children?: ComponentChildren }) {
  return (
    <>
      <Icon name={props.icon} />
      <div>
        <p role="status">
          <strong>{props.title}</strong> <span>{props.text}</span>
        </p>
        <div class="detail">{props.children}</div>
      </div>
    </>
  );
}

const Progress = ({ share }: { share: number }) => <progress value={share} aria-label="Download" />;

/** It appears only once the work has taken a moment. */
const Stop = () => (
  <button type="button" class="late" onClick={() => stop("You stopped it.")}>
    Stop
  </button>
);

const Retry = () => (
  <button type="button" onClick={rehearseDraft}>
    Try again
  </button>
);

function Waiting() {
  const share = checker.progress.value;
  if (share < 1) {
    return (
      <Line icon="clock" title="Loading" text="The checker runs in your browser, so your data stays with you.">
        <Progress share={share} />
      </Line>
    );
  }
  if (isBlank.value) {
    return (
      <Line icon="note" title="Ready" text="Paste a config or its SQL anywhere on this page, then some records.">
        Nothing leaves your browser.
      </Line>
    );
  }
  return (
    <Line icon="clock" title="Checking" text="…">
      <Stop />
    </Line>
  );
}

function Refused({ problem: { message, place } }: { problem: Problem }) {
  if (place?.field === "dialect" && !draft.value.dialect) {
    return (
      <Line icon="unchecked" title="Which database?" text="The config does not say, and each reads SQL in its own way.">
        {catalog.value?.dialects
          .filter(({ isSql }) => isSql)
          .map(({ name, title }) => (
            <button type="button" key={name} onClick={() => setField("dialect", name)}>
              {title}
            </button>
          ))}
      </Line>
    );
  }
  return (
    <Line icon="unchecked" title="No verdict" text={message}>
      {place && /^(config|records|schema|verify|runs\[)/.test(place.field) && (
        <button type="button" onClick={() => reveal(place)}>
          Go to line {place.start.line} of the {place.field.replace(/.*\./, "")}
        </button>
      )}
      {!place && <Retry />}
      {outcome.value && "The result below is from before this change."}
    </Line>
  );
}

const RealAnswer = ({ name, report }: { name: string; report: Report }) => (
  <Line icon={report.verdict} title={verdictWords[report.verdict]} text={report.summary}>
    On {name}, your own database. The emulation did not find this; the details are under Your database.
  </Line>
);

function Answer({ report }: { report: Report }) {
  const share = (checker.progress.value < 1 ? checker : runner).progress.value;
  const statements = count(report.statementCount, "statement");
  const titles = new Set(report.databases.map(({ dialect }) => titleOf("dialects", dialect)));
  const database = new Intl.ListFormat("en").format(titles) || titleOf("dialects", report.dialect);
  return (
    <Line icon={report.verdict} title={verdictWords[report.verdict]} text={report.summary}>
      {runRefusal.value ? (
        <>
          Checked, but not run. {runRefusal.value.message} <Retry />
        </>
      ) : isRunningOnPostgres.value ? (
        <RunningOnPostgres />
      ) : isFromPostgres.value && isCurrent.value ? (
        <RanOnPostgres report={report} />
      ) : report.stage === "ran" && isCurrent.value ? (
        <>
          {`${statements}, rehearsed on an emulation of ${database} in your browser.`}
          <OfferOfPostgres />
        </>
      ) : (
        <>
          {isCurrent.value ? `Checked for ${database}; not run yet.` : "From before your change; checking."}
          {share > 0 && share < 1 ? <Progress share={share} /> : <Stop key={outcome.value?.now} />}
        </>
      )}
      <button type="button" class="narrow-only" onClick={() => document.querySelector(".results")?.scrollIntoView()}>
        {report.findings.some(({ fix }) => fix) ? "See the fix" : "See the result"}
      </button>
    </Line>
  );
}
