export const [FIRST_GOLD, PRICE, BOUNTY] = [40, 25, 20];
