import { useEffect, useState } from "preact/hooks";

const lastingMs = 1000;

/** Is true once a condition has held for a while. What passes sooner then costs no restyling, and does not flicker. */
export function useLasting(holds: boolean) {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    if (!holds) return;
    const timer = setTimeout(setLasted, lastingMs, true);
    return () => {
      clearTimeout(timer);
      setLasted(false);
    };
  }, [holds]);
  return holds && hasLasted;
}
