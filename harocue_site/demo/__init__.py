"""A made-up org to look around in. All that it holds went through the real gates."""

from collections.abc import Callable

from django.db import transaction
from django.urls import reverse
from django.utils.module_loading import import_string

from harocue_site.demo.cast import AGENT, ORG, OWNER, PEOPLE, Cast
from harocue_site.demo.customers import APPLICATION, CUSTOMER
from memory.access import find_holders
from memory.accounts.delegation import act_for
from memory.accounts.lifecycle import bootstrap, make_password
from memory.accounts.links import LinkTerms, create_link
from memory.accounts.tokens import authenticate_token, mint_token
from memory.models import Account, Role, Scope
from memory.scopes.tree import GLOBAL, find_scope

# Each module's `tell(cast)` adds one story, in this order.
STORIES = [
    "history",
    "first_memories",
    "changes",
    "lanes",
    "poisoning",
    "imported_notes",
    "open_queue",
    "customers",
]


def set_up(say: Callable[[str], object]) -> None:
    if not Scope.objects.exists():
        first = bootstrap()
        say(f"The admin of global, shown this once: {first.account.name}  {first.password}")
    if not Scope.objects.filter(key=ORG).exists():
        cast = Cast(find_holders(Role.ADMIN, find_scope(GLOBAL)).earliest("created_at"))
        cast.assemble()
        for number, story in enumerate(STORIES, start=1):
            say(f"Making the demo org, {number} of {len(STORIES)}: {story.replace('_', ' ')}")
            import_string(f"{__name__}.{story}.tell")(cast)
    _print_logins(say)


@transaction.atomic
def _print_logins(say: Callable[[str], object]) -> None:
    """Only hashes are kept, so each start hands out new passwords."""
    members = Account.objects.filter(org__key=ORG)
    say(f"\n{ORG} is made up. Sign in as:")
    for person in members.filter(name__in=[*PEOPLE, OWNER]).order_by("created_at"):
        password = make_password()
        person.set_password(password)
        person.save(update_fields=["password"])
        say(f"  {person.name:22}{password}")
    say(f"\nTo propose as {AGENT}:\n  export TOKEN={mint_token(members.get(name=AGENT), actor=None, label='demo')}\n")
    if application := members.filter(name=APPLICATION).first():
        secret = mint_token(application, actor=None, label="demo")
        token = authenticate_token(secret)
        token.account = act_for(application, CUSTOMER)
        _link, fragment = create_link(LinkTerms(minutes=24 * 60), token)
        say(f"To act for a customer, as the delegate {APPLICATION}:\n  export DELEGATE_TOKEN={secret}\n")
        say(f"A customer's own page needs no account. Open this path:\n  {reverse('open-link')}#{fragment}\n")
