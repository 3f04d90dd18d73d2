/** Stops the browser from sending the form, and gives its fields by name; "" for one it lacks. */
export function takeForm(event: SubmitEvent): (name: string) => string {
  event.preventDefault();
  const fields = new FormData(event.target as HTMLFormElement, event.submitter);
  return (name) => (fields.get(name) as string | null) ?? "";
}
