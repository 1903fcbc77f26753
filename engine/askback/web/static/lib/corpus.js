// What the corpus holds just now. Views follow it, and hear of each change that the page makes.

import { call } from "./api.js";

const followers = [];
export let overview = { documents: 0, sets: [] };

export function followCorpus(follower) {
  followers.push(follower);
  follower(overview);
}

export async function refreshCorpus() {
  const fresh = await call("views/overview");
  if (JSON.stringify(fresh) === JSON.stringify(overview)) return;
  overview = fresh;
  followers.forEach((follower) => follower(overview));
}
