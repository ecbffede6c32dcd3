import { load as loadPehra } from "/package/dist/web.js";

export async function load() {
  const pehra = await loadPehra({ model: "/model", cache: false });
  return (post) => pehra.classify(post);
}
