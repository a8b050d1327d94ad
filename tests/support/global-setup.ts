import { serveSite, siteDirectory } from "./static-server.ts";

/** Serves the site for the whole run. Workers read its address when they load the config. */
export default async function globalSetup(): Promise<() => Promise<void>> {
  const server = await serveSite(siteDirectory(), Number(process.env.SEAT_TEST_PORT ?? 0));
  process.env.SEAT_SITE_URL = server.url;
  return server.close;
}
