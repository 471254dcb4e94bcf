export type { Approve, Transfer, TransferFrom } from "./calls.js";
export type { Report } from "./generated/report.js";
export { JournaledPayer, type PayerOptions, type PaymentResult } from "./payer.js";
export { type Payment, verifyReceipt } from "./receipt.js";
export {
  reconcile,
  ReconcileError,
  type ReconcileOptions,
  type ReconcileReport,
} from "./reconcile.js";
