import { useState } from "preact/hooks";
import { runner } from "../engine/engine";
import type { Copy } from "../engine/sharing";
import { Switch } from "../input/fields";
import { titleOf, withClock } from "../state/rehearsal";
import { parseExactly, type Scenario } from "../state/scenario";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { useAnswer } from "../ui/useAnswer";
import { count, verdictWords } from "../ui/words";
import { SharedContent } from "./SharedContent";

/** Chat and mail programs are known to cut longer links. */
const safeLength = 2000;
/** Chromium opens no longer address. */
const longestLink = 2 << 20;

async function prepare(scenario: Scenario, isMasked: boolean) {
  const args = { now: scenario.now as string, realValues: !isMasked };
  const copy = await runner.call("share", scenario, args);
  const fragment = await runner.call("pack", copy.document, {});
  return {
    copy,
    shared: parseExactly(copy.document) as Scenario,
    link: `${location.origin}${location.pathname}#${fragment}`,
  };
}

function saveFile(scenario: Scenario) {
  const words = scenario.title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["scenario"];
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(scenario, null, 2)}\n`], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${words.join("-")}.json` }).click();
  URL.revokeObjectURL(href);
}

const escapeMarkdown = (text: string) => text.replace(/\s+/g, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&");

function markdown({ title }: Scenario, { summary }: Copy, link: string) {
  const label = escapeMarkdown(title || "SQL Rehearse scenario");
  const target = `${titleOf("platforms", summary.platform)} on ${titleOf("dialects", summary.dialect)}`;
  const rules = summary.rules.map((rule) => `\`${rule}\``).join(", ");
  return `[${label}](${link}): **${verdictWords[summary.verdict]}**, ${target}${rules && ` (${rules})`}`;
}

function lengthAdvice({ length }: string) {
  if (length > longestLink) return " That is too long for a browser to open. Send it as a file.";
  return length > safeLength ? " Some chat and mail programs cut links this long; a file is safer." : "";
}

export function Share() {
  const [scenario] = useState(withClock);
  const [isMasked, setMasked] = useState(true);
  const { value, failure, isPending } = useAnswer(() => prepare(scenario, isMasked), [isMasked]);
  const ready = isPending ? undefined : value;
  const link = ready && ready.link.length <= longestLink ? ready.link : "";
  return (
    <Dialog title="Share" wide>
      <div class="share">
        <div class="share-choices">
          <p>The link holds what the rehearsal reads. Nothing is uploaded, but whoever has the link can read it.</p>
          <Switch
            label="Mask the values"
            help="Words, numbers and dates are replaced, wherever they stand. Quotes and backslashes stay."
            isOn={isMasked}
            set={setMasked}
          />
          <label class="field">
            Link
            <input type="text" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          </label>
          <p class="muted">{ready ? `${count(ready.link.length, "character")}.${lengthAdvice(ready.link)}` : "…"}</p>
          <p class="meta">
            <CopyButton label="Copy link" class="primary" disabled={!link} text={() => link} />
            <CopyButton
              label="Copy as Markdown"
              class=""
              disabled={!link}
              text={() => (ready ? markdown(ready.shared, ready.copy, link) : "")}
            />
            <button type="button" disabled={!ready} onClick={() => ready && saveFile(ready.shared)}>
              Save as file
            </button>
          </p>
          <div role="status" class="share-notes">
            {isPending && <p class="muted">Making the copy, and rehearsing it…</p>}
            {!isPending && failure && <p class="database-says failed">No link can be made. {failure}</p>}
            {ready && <Notes copy={ready.copy} isMasked={isMasked} />}
          </div>
          <p class="muted">
            For yourself:{" "}
            <button type="button" class="link" onClick={() => saveFile(scenario)}>
              Save the original
            </button>
            , whole, with its values and secrets.
          </p>
        </div>
        {ready && <SharedContent fields={ready.copy.fields} />}
      </div>
    </Dialog>
  );
}

/** How many values are named for one reason. All of them are marked in the content. */
const namedValues = 12;

function Notes({ copy, isMasked }: { copy: Copy; isMasked: boolean }) {
  const { difference, shortened, withheld, inClear } = copy;
  const reasons = [...new Set(inClear.map(({ why }) => why))];
  return (
    <>
      {difference ? (
        <p class="database-says not-run">{difference}</p>
      ) : (
        <p>This copy was rehearsed. It gives the same verdict, findings and fixes.</p>
      )}
      {shortened && <p>{shortened}</p>}
      {withheld.length > 0 && (
        <p>
          <strong>Never sent:</strong> {withheld.join(", ")}.
        </p>
      )}
      {isMasked ? (
        <>
          <h3>Stays in clear</h3>
          <ul>
            {reasons.map((reason) => (
              <li key={reason}>
                <Values texts={inClear.filter(({ why }) => why === reason).map(({ text }) => text)} />
                {reason}
              </li>
            ))}
            <li>The SQL's keywords and names, the settings, the clock, punctuation and single digits.</li>
          </ul>
        </>
      ) : (
        <p class="database-says not-run">Your real values are in the link.</p>
      )}
    </>
  );
}

function Values({ texts }: { texts: string[] }) {
  return (
    <>
      {texts.slice(0, namedValues).map((text) => (
        <span key={text}>
          <mark>{text}</mark>{" "}
        </span>
      ))}
      {texts.length > namedValues && `and ${texts.length - namedValues} more. `}
    </>
  );
}
