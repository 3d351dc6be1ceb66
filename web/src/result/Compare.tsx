import { useEffect, useState } from "preact/hooks";
import type { Comparison } from "../engine/comparing";
import { problemOf, runner } from "../engine/engine";
import { chooseDatabase, withOwnSchema } from "../state/databases";
import { catalog, lastRun, refusal } from "../state/rehearsal";
import type { Scenario } from "../state/scenario";
import { Status } from "../ui/Status";
import { useLasting } from "../ui/useLasting";
import { Visible } from "../ui/Visible";
import { Grid } from "./Tables";

/** The same template and records on every database, filled in one at a time. */
export function Compare() {
  const ran = lastRun.value;
  const usesSeveral = new Set(ran?.report.databases.map(({ dialect }) => dialect)).size > 1;
  const dialects = catalog.value?.dialects.filter(({ isSql }) => isSql && !usesSeveral) ?? [];
  const [answers, setAnswers] = useState<Record<string, Comparison & { scenario: Scenario }>>({});

  useEffect(() => {
    if (!ran) return;
    const { scenario, now } = ran;
    const own = withOwnSchema(scenario);
    let isWanted = true;
    (async () => {
      for (const { name } of dialects) {
        const answer = await runner
          .call("compare", name === ran.report.dialect ? scenario : own, { now, dialect: name })
          .catch((error): Comparison => ({ verdict: "unchecked", message: problemOf(error).message }));
        if (!isWanted) return;
        setAnswers((others) => ({ ...others, [name]: { ...answer, scenario } }));
      }
    })();
    return () => {
      isWanted = false;
    };
  }, [ran?.scenario, dialects.length]);

  const isOutdated = (name: string) => answers[name]?.scenario !== ran?.scenario;
  const isSlow = useLasting(dialects.some(({ name }) => isOutdated(name)));

  if (!ran) return <p class="sheet muted">Once the scenario has run, this shows what every database makes of it.</p>;
  if (usesSeveral) {
    return <p class="sheet muted">These steps use several kinds of database. To compare one step, paste it alone.</p>;
  }
  return (
    <div class={refusal.value ? "sheet compare stale" : "sheet compare"}>
      <p class="muted">The same template and records on an emulation of each database.</p>
      <Grid label="Databases compared" columns={["Database", "Verdict", "First rows written or read"]}>
        {dialects.map(({ name, title }) => {
          const answer = answers[name];
          return (
            <tr key={name} class={isSlow && isOutdated(name) ? "stale" : ""}>
              <th scope="row">
                {name === ran.report.dialect ? (
                  `${title} (yours)`
                ) : (
                  <button type="button" class="link" title={`Switch to ${title}`} onClick={() => chooseDatabase(name)}>
                    {title}
                  </button>
                )}
              </th>
              <td class="prose">
                {answer ? <Status verdict={answer.verdict} /> : "…"}
                {answer?.message && <p>{answer.message}</p>}
                {answer?.carried && <p class="muted">With your tables and rows in its own types.</p>}
              </td>
              <td>
                {answer?.sample?.rows.map((cells, i) => (
                  <p key={i} class="cells">
                    {cells.map((cell, at) => (
                      <span key={at} title={answer.sample?.columns[at]}>
                        <Visible value={cell} />
                      </span>
                    ))}
                  </p>
                ))}
              </td>
            </tr>
          );
        })}
      </Grid>
    </div>
  );
}
