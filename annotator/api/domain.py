from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, validated
from annotator.api.projects import JobSerializer
from annotator.queries.domain import current_plan, last_survey
from annotator.services import domain
from wsdcore.keys import MAX_KEY_LENGTH
from wsdcore.plan import DEFAULT_EXAMPLES, DEFAULT_WORDS


class PlanRequestSerializer(serializers.Serializer[object]):
    words = serializers.IntegerField(min_value=1, max_value=domain.MAX_WORDS, default=DEFAULT_WORDS)
    examples = serializers.IntegerField(min_value=1, max_value=domain.MAX_EXAMPLES, default=DEFAULT_EXAMPLES)
    left_out = serializers.ListField(
        child=serializers.CharField(max_length=MAX_KEY_LENGTH), max_length=domain.MAX_LEFT_OUT, required=False
    )


class PlannedWordSerializer(serializers.Serializer[object]):
    word = serializers.CharField()
    occurrences = serializers.IntegerField()
    senses = serializers.IntegerField()
    tagged = serializers.IntegerField()
    tokens = serializers.ListField(child=serializers.IntegerField(), help_text="The examples to tag.")


class PlanSerializer(PlanRequestSerializer):
    id = serializers.IntegerField()
    made_at = serializers.DateTimeField()
    entries = PlannedWordSerializer(many=True)
    to_tag = serializers.IntegerField()
    covered_words = serializers.IntegerField(help_text="The running words that are forms of the plan's words.")
    ambiguous_words = serializers.IntegerField()
    corpus_words = serializers.IntegerField()
    assigned = serializers.BooleanField()


class PlanAssignmentSerializer(serializers.Serializer[object]):
    plan = id_field(help_text="The current plan's id. Any other, or one already shared out, gives 409.")
    tokens = serializers.IntegerField(read_only=True)


class ComponentSenseSerializer(serializers.Serializer[object]):
    id = serializers.CharField()
    lemmas = serializers.ListField(child=serializers.CharField())
    upos = serializers.CharField()
    gloss = serializers.CharField()


class ComponentSerializer(serializers.Serializer[object]):
    size = serializers.IntegerField()
    senses = ComponentSenseSerializer(many=True, help_text=f"The {domain.LISTED_SENSES} of the commonest words.")


class ComponentsSerializer(serializers.Serializer[object]):
    has_relations = serializers.BooleanField()
    components = ComponentSerializer(many=True)


def _no_plan() -> Http404:
    return Http404(_("No plan has been made yet."))


@extend_schema(methods=["GET"], responses=PlanSerializer)
@extend_schema(methods=["POST"], request=PlanRequestSerializer, responses={202: JobSerializer})
@api_view(["GET", "POST"])
def plan(request: Request, project_id: int) -> Response:
    """What to tag first. A new plan is made by a job, and replaces the last."""
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    if request.method == "POST":
        job = domain.start_survey(project, user, **validated(PlanRequestSerializer, request.data))
        return Response(JobSerializer(job).data, status=202)
    if (found := current_plan(project)) is None:
        raise _no_plan()
    return Response(PlanSerializer(found).data)


@extend_schema(request=PlanAssignmentSerializer, responses={201: PlanAssignmentSerializer})
@api_view(["POST"])
def assign_plan(request: Request, project_id: int) -> Response:
    """Share the plan's examples out among the annotators."""
    project = access.get_led_project(access.caller(request), project_id)
    plan_id = validated(PlanAssignmentSerializer, request.data)["plan"]
    return Response({"plan": plan_id, "tokens": domain.assign_plan(project, plan_id)}, status=201)


@extend_schema(responses=ComponentsSerializer)
@api_view(["GET"])
def components(request: Request, project_id: int) -> Response:
    """The domain's largest hypernymy components, as found when the plan was made."""
    if (survey := last_survey(access.get_led_project(access.caller(request), project_id))) is None:
        raise _no_plan()
    return Response(ComponentsSerializer(survey.result).data)
