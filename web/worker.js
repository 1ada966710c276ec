// @ts-check
// The static site's transport: each message is a request to a session.
// @ts-expect-error The build makes this module.
import init, { Session } from "./threecrown_web.js";

const ready = init().then(() => Session.start());

onmessage = async ({ data }) => {
  try {
    postMessage((await ready).answer(data));
  } catch (error) {
    // The page hears of this, and not of a rejected promise.
    reportError(error);
  }
};
