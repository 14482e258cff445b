from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import validated
from annotator.api.paging import PageQuery, page_of, paged, serialized
from annotator.models import Job, Member, Project, Role
from annotator.services.projects import create_project, set_member, update_project
from wsdcore.methods import METHODS


class ProjectSerializer(serializers.ModelSerializer[Project]):
    method = serializers.ChoiceField(list(METHODS), required=False)

    class Meta:
        model = Project
        fields = ["id", "name", "language", "overlap", "method", "min_list_size", "min_sense_share", "encoder"]


class MemberSerializer(serializers.ModelSerializer[Member]):
    user = serializers.CharField(source="user.username", help_text="A user name.")
    role = serializers.ChoiceField(Role.values, default=Role.ANNOTATOR.value)

    class Meta:
        model = Member
        fields = ["id", "user", "role"]


class JobSerializer(serializers.ModelSerializer[Job]):
    error = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = ["id", "project", "kind", "title", "state", "progress", "error", "result", "created_at", "finished_at"]

    def get_error(self, job: Job) -> str | None:
        return job.error or None


@extend_schema(
    methods=["GET"], operation_id="projects_list", parameters=[PageQuery], responses=page_of(ProjectSerializer)
)
@extend_schema(methods=["POST"], request=ProjectSerializer, responses={201: ProjectSerializer})
@api_view(["GET", "POST"])
def projects(request: Request) -> Response:
    """The caller's projects. Only an admin can create one."""
    user = access.caller(request)
    if request.method == "GET":
        return paged(request, access.projects_of(user), serialized(ProjectSerializer))
    access.require_admin(user)
    created = create_project(**validated(ProjectSerializer, request.data))
    return Response(ProjectSerializer(created).data, status=201)


@extend_schema(request=ProjectSerializer, responses=ProjectSerializer)
@api_view(["GET", "PATCH"])
def project(request: Request, project_id: int) -> Response:
    """A project's settings, which its leads can change."""
    user = access.caller(request)
    if request.method == "GET":
        return Response(ProjectSerializer(access.get_project(user, project_id)).data)
    led = access.get_led_project(user, project_id)
    updated = update_project(led, user, **validated(ProjectSerializer, request.data, partial=True))
    return Response(ProjectSerializer(updated).data)


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(MemberSerializer))
@extend_schema(methods=["POST"], request=MemberSerializer, responses={201: MemberSerializer})
@api_view(["GET", "POST"])
def members(request: Request, project_id: int) -> Response:
    """List the members, add one, or change one's role."""
    led = access.get_led_project(access.caller(request), project_id)
    if request.method == "GET":
        return paged(request, led.members.select_related("user"), serialized(MemberSerializer))
    body = validated(MemberSerializer, request.data)
    return Response(MemberSerializer(set_member(led, body["user"]["username"], body["role"])).data, status=201)


@extend_schema(parameters=[PageQuery], responses=page_of(JobSerializer))
@api_view(["GET"])
def jobs(request: Request, project_id: int) -> Response:
    """The project's imports, and its latest jobs of other kinds."""
    return paged(
        request, access.get_led_project(access.caller(request), project_id).jobs.all(), serialized(JobSerializer)
    )


@extend_schema(responses=JobSerializer)
@api_view(["GET"])
def job(request: Request, job_id: int) -> Response:
    return Response(JobSerializer(access.get_job(access.caller(request), job_id)).data)
