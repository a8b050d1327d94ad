/** Numbers from 0 to 1, by Park and Miller's generator. Every run gets the same ones. */
export function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
