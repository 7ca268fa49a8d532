import { loadState } from "./api.js";
import { watchFiles } from "./drop.js";
import { Studio, notify } from "./studio.js";

try {
  const { forms, files } = await loadState();
  const studio = new Studio(forms, files);
  watchFiles((dropped) => studio.take(dropped));
} catch (error) {
  notify(error);
}
