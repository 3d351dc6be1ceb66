import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { draft } from "../state/draft";
import { litValues, revealed } from "../state/pointer";
import { outcome } from "../state/rehearsal";
import { textOf } from "../state/scenario";
import type { Language } from "./languages";
import { Lens, type Range } from "./lens";
import { lights, setLights } from "./lights";
import { marksIn, rangeOf } from "./marks";
import { type Binding, FieldView } from "./view";

interface Props extends Binding {
  language: Language;
  /** Edit only the inside of a JSON string. If `source` is not the field's present text, that is read-only. */
  part?: { source: string; range: Range };
}

/** An editor for a text field of the draft, with that field's findings underlined. Give it a key if `field` varies. */
export function Editor({ language, part, ...binding }: Props) {
  const { field } = binding;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<FieldView>(null);
  const text = textOf(draft.value, field);
  const source = part?.source ?? text;

  useLayoutEffect(() => {
    const created = new FieldView(parent.current as HTMLElement, binding, new Lens(source, part?.range));
    editor.current = created;
    return () => created.view.destroy();
  }, []);

  useLayoutEffect(() => {
    const shown = editor.current as FieldView;
    shown.show(source, part?.range);
    shown.configure(language, source !== text);
    const stops = [underline, light, bringIntoView].map((follow) => effect(() => follow(shown)));
    return () => {
      for (const stop of stops) stop();
    };
  }, [source, text, part?.range.from, part?.range.to, language]);

  return <div class="editor" ref={parent} />;
}

/** Signals can change in the middle of a view's update, when it takes no transaction. */
const soon = (action: () => void) => queueMicrotask(action);

function underline(editor: FieldView) {
  const { view, lens, binding } = editor;
  const marks = marksIn(binding.field, lens);
  if (!marks) return;
  soon(() => {
    const staysClear = marks.length === 0 && diagnosticCount(view.state) === 0;
    if (lens === editor.lens && !staysClear) view.dispatch(setDiagnostics(view.state, marks));
  });
}

function light(editor: FieldView) {
  const { view, lens, binding } = editor;
  const isCurrent = textOf(outcome.value?.scenario ?? {}, binding.field) === lens.source;
  const places = isCurrent ? litValues.value.flatMap((value) => [value.place, value.recordPlace]) : [];
  const ranges = places.flatMap((place) => (place?.field === binding.field && lens.show(rangeOf(place))) || []);
  soon(() => {
    const staysClear = ranges.length === 0 && view.state.field(lights).size === 0;
    if (lens === editor.lens && !staysClear) view.dispatch({ effects: setLights.of(ranges) });
  });
}

function bringIntoView({ view, lens, binding }: FieldView) {
  const wanted = revealed.value;
  const range = wanted?.place.field === binding.field && lens.show(rangeOf(wanted.place));
  if (!range) return;
  // After the next paint, when the editor's pane has come forward.
  requestAnimationFrame(() => {
    if (revealed.peek() !== wanted || !view.dom.isConnected || range.to > view.state.doc.length) return;
    revealed.value = undefined;
    if (wanted.focus) view.focus();
    view.dispatch({
      effects: EditorView.scrollIntoView(range.from, { y: "nearest", yMargin: 40 }),
      selection: wanted.focus ? { anchor: range.from, head: range.to } : undefined,
    });
  });
}
