import { ENDED, isAlive, loadWelcome, program } from "./api.js";
import { watchFiles } from "./drop.js";
import { Library } from "./library.js";
import { notify } from "./notice.js";
import { Studio } from "./studio.js";

const HEARTBEAT_MS = 2000;

try {
  const library = new Library();
  const [{ forms, dropped, trouble }] = await Promise.all([loadWelcome(), library.refresh()]);
  const studio = new Studio(forms, library);
  watchFiles((files) => studio.take(files));
  if (dropped) studio.place(dropped);
  if (trouble) notify(trouble);
  // Another tab may have added or deleted something.
  addEventListener("focus", () => library.refresh());
  const heartbeat = setInterval(isAlive, HEARTBEAT_MS);
  program.addEventListener("end", () => {
    clearInterval(heartbeat);
    notify(ENDED);
  });
} catch (error) {
  notify(error);
}
